import asyncio
import json
import os
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters

from correlator import Correlator, User
from correlator.mcp.server import create_server

FROM_DROUGHT = 'SEARCH objects[name="drought"] -> RELATION[] -> objects[]'


def test_an_assistant_reads_over_stdio_as_the_user_named_at_the_start(shared_url, tmp_path):
    (tmp_path / "open.csv").write_text("source,target,sign\ndrought,food prices,+\n")
    (tmp_path / "secret.csv").write_text("source,target,sign\ndrought,takeover plan,+\n")
    with Correlator(shared_url, collection="mcp") as kb:
        kb.ingest(tmp_path / "open.csv")
        kb.ingest(tmp_path / "secret.csv", access=["board"])
        expected = kb.find_correlations(FROM_DROUGHT, user=User("ann")).to_dict()
    command = StdioServerParameters(
        command=str(Path(sys.executable).with_name("correlator")),
        args=["mcp", "--store", shared_url, "--collection", "mcp", "--user", "ann"],
        env=dict(os.environ),
    )

    async def talk():
        async with Client(command) as client:
            found = await client.call_tool("find_correlations", {"query": FROM_DROUGHT})
            wrong = await client.call_tool("find_correlations", {"query": FROM_DROUGHT, "as_of": "soon"})
            return found, wrong

    found, wrong = asyncio.run(talk())
    assert found.structured_content == json.loads(found.content[0].text) == expected
    assert [path["objects"] for path in expected["paths"]] == [["drought", "food prices"]]
    assert wrong.is_error
    assert "Write it as 2024-06-30" in wrong.content[0].text


def test_every_tool_only_reads_and_answers(kb, tmp_path):
    kb.load_demo()
    (tmp_path / "watch.toml").write_text('[[watch]]\nname = "main"\nquery = "What drives inflation?"\n')
    claim = kb.claims()[0]
    given = {
        "query": "What drives inflation?",
        "question": "What drives inflation?",
        "changes": {"gas prices": "+"},
        "scopes": {"early": {"as_of": "2024-12-31"}, "all": {}},
        "source": claim.source,
        "target": claim.target,
        "chunk_id": claim.chunk_id,
        "document": claim.relative_path,
        "run_id": kb.run_report(tmp_path / "watch.toml").id,
    }

    async def call_all():
        async with Client(create_server(kb)) as client:
            tools = (await client.list_tools()).tools
            needs = {
                tool.name: {name: given[name] for name in tool.input_schema.get("required", ())}
                for tool in tools
            }
            return tools, [await client.call_tool(name, arguments) for name, arguments in needs.items()]

    tools, results = asyncio.run(call_all())
    assert {"find_correlations", "find_gaps", "find_loops", "search", "ask"} <= {tool.name for tool in tools}
    assert [result.content[0].text for result in results if result.is_error] == []
    for tool in tools:
        assert tool.annotations.read_only_hint
        assert tool.description
        assert not {"user", "collection", "path"} & set(tool.input_schema["properties"])
