import csv
import io
import json
import os
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from correlator.cli import main

PATTERN = 'SEARCH objects[name="a"] -> RELATION[] -> objects[name="c"]'


@pytest.fixture
def run(kb):
    def run(*arguments):
        where = ["--store", kb.url, "--collection", kb._collection]
        return CliRunner().invoke(main, [*where, *map(str, arguments)], catch_exceptions=False)

    return run


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "links.csv"
    path.write_text("source,target,sign,date\na,Żegluga,+,2020\nŻegluga,c,-,2021\n", encoding="utf-8")
    return path


def every_command(group=main):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield command
        if isinstance(command, click.Group):
            yield from every_command(command)


def test_every_command_and_option_has_help():
    for command in every_command():
        assert command.help, command.name
        assert [
            each.name for each in command.params if isinstance(each, click.Option) and not each.help
        ] == []


def test_json_is_the_results_dict_and_warnings_go_to_standard_error(kb, run, table):
    assert run("ingest", table).exit_code == 0
    done = run("find", PATTERN, "--format", "json")
    assert (done.exit_code, json.loads(done.stdout)) == (0, kb.find_correlations(PATTERN).to_dict())
    assert "newest evidence in scope is from 2021" in done.stderr
    [row] = csv.DictReader(io.StringIO(run("find", PATTERN, "--format", "csv").stdout))
    assert (row["source"], row["target"]) == ("a", "c")


def test_the_scope_and_the_weights_are_options(run, table):
    def found(*options):
        return json.loads(run("find", PATTERN, "--format", "json", *options).stdout)

    run("ingest", table, "--access", "board", "--category", "trade")
    assert (
        found("--user", "u", "--group", "board", "--filters", '{"categories": ["trade"]}')["status"]
        == "indirect"
    )
    hiding = [
        ("--user", "u"),
        ("--as-of", "2020-06"),
        ("--since", "2021"),
        ("--filters", '{"categories": ["x"]}'),
    ]
    assert [found(*options)["status"] for options in hiding] == ["unknown"] * 4
    assert found("--weights", "activity=0,power=0")["paths"][0]["potential"] == pytest.approx(0.45**2)


def test_verdicts_are_commands(kb, run, table):
    run("ingest", table)
    given = [
        ("set-sign", "a", "Żegluga", "-"),
        ("verify", "a", "Żegluga"),
        ("add-alias", "c", "d"),
        ("set-power", "a", 3),
    ]
    assert [run(*each).exit_code for each in given] == [0] * 4
    [path] = kb.find_correlations(PATTERN).paths
    assert (path.sign, path.links[0].verified) == ("+", True)
    assert run("undo", kb.verdicts()[0].id).exit_code == 0
    assert kb.find_correlations(PATTERN).paths[0].sign == "-"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["find", ""], "empty"),
        (["find", "SEARCH objects[ -> x"], "column"),
        (["find", PATTERN, "--depth", 4], "from 1 to 3"),
        (["find", PATTERN, "--as-of", "yesterday"], "not a date"),
        (["find", PATTERN, "--filters", '{"colour": 1}'], "colour"),
        (["remove", "\x1b[2Jnothing"], "No document"),
        (["ingest", "absent.txt"], "no file or folder"),
    ],
)
def test_bad_input_gets_one_message_and_status_1(run, arguments, message):
    done = run(*arguments)
    assert (done.exit_code, done.stdout) == (1, "")
    assert message in done.stderr
    assert "\x1b" not in done.stderr


def test_a_failed_file_gives_status_1_and_wrong_usage_2(kb, run, table, tmp_path):
    (tmp_path / "bad.docx").write_bytes(b"?")
    done = run("ingest", tmp_path)
    assert (done.exit_code, "bad.docx" in done.output, kb.status().claims) == (1, True, 2)
    assert [run(*each).exit_code for each in (["find"], ["frobnicate"], ["status", "--filters", "{"])] == [
        2,
        2,
        2,
    ]


def test_a_reading_command_or_a_dry_run_on_a_missing_store_creates_nothing(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "links table" in CliRunner().invoke(main, ["ingest", table.name, "--dry-run"]).stdout
    for arguments in (
        ["find", "a"],
        ["status"],
        ["gaps"],
        ["search", "a"],
        ["ask", "a"],
        ["export", "x.csv"],
    ):
        done = CliRunner().invoke(main, arguments)
        assert (done.exit_code, "There is no store" in done.stderr) == (1, True)
    assert list(tmp_path.iterdir()) == [table]


def test_a_pattern_of_names_works_under_the_c_locale_and_loads_no_model(kb, table):
    kb.ingest(table)
    query = 'SEARCH objects[name="Żegluga"] -> RELATION[] -> objects[]'
    done = subprocess.run(
        [
            sys.executable,
            "-X",
            "importtime",
            "-m",
            "correlator",
            "find",
            query,
            "--collection",
            kb._collection,
        ],
        env={**os.environ, "LC_ALL": "C", "CORRELATOR_STORE": kb.url},
        capture_output=True,
        encoding="utf-8",
    )
    assert "Żegluga --(-)--> c" in done.stdout
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "psycopg" in imported
    assert not imported & {"spacy", "pandas", "openai", "onnxruntime", "networkx", "scipy", "alembic"}


def test_the_command_line_starts_without_the_heavy_libraries():
    """They load while the store's server starts, and `--help` needs none."""
    code = "import sys, correlator.cli; print(sorted({'numpy', 'psycopg', 'scipy'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
