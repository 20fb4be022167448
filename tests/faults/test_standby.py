"""A real hot standby, which refuses every write, answers as its primary does."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psycopg
import pytest

from correlator import Correlator, CorrelatorError, User
from correlator.store.embedded.account import server_account
from correlator.store.embedded.programs import find_programs
from tests.real_parts import free_port, running, wait_until

LINKS = """source,target,sign,date
drought,food prices,+,2023-03-01
food prices,unrest,+,2023-05-01
unrest,drought,+,2023-06-01
aid,food prices,-,2023-07-01
aid,food prices,+,2023-08-01
aid,unrest,-,2024-06-02
"""
NOTE = "In Nigeria the drought pushed up food prices. Higher food prices fuelled unrest in Nigeria."
PATTERN = 'SEARCH objects[name="drought"] -> RELATION[] -> objects[name="unrest"]'
QUESTION = "How does drought affect food prices?"
SCOPES = [{}, {"user": User("ann")}, {"as_of": "2023-12-31"}, {"place": "Nigeria"}]

WITH_A_SCOPE = {
    "find_correlations": [PATTERN],
    "findCorrelations": [QUESTION],
    "find_gaps": [],
    "find_loops": [],
    "find_leverage": ["unrest"],
    "what_if": [{"drought": "+"}],
    "compare": [QUESTION, {"early": {"as_of": "2023-06-30"}, "all": {}}],
    "brief": [QUESTION],
    "evidence": ["drought", "food prices"],
    "contested": [],
    "proposed_merges": [],
    "objects": ["foo"],
    "claims": [],
    "documents": [],
    "status": [],
    "search_with_options": [QUESTION],
}
WITHOUT_A_SCOPE = ("verdicts", "templates", "tokens", "runs", "escalations", "backtest_gaps")
CALLED_BELOW = ("passage", "pack", "report", "export", "to_networkx", "backup")
NOT_READING = """Correlator close collection url sync ask run_report ingest load_demo reextract remove restore embed
    verify reject set_sign merge separate add_alias set_power undo dismiss_gap save_template delete_template
    create_token revoke_token"""


@contextmanager
def server(data, launcher):
    port = free_port()
    url = f"postgresql://correlator@127.0.0.1:{port}/postgres"

    def answers():
        try:
            psycopg.connect(url).close()
        except psycopg.OperationalError:
            return False
        return True

    settings = ["--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--fsync=off"]
    command = [*launcher, find_programs(None) / "postgres", "-D", data, "-p", str(port), *settings]
    with running(command, data.with_suffix(".log"), answers) as process:
        try:
            yield url
        finally:
            process.send_signal(3)  # The immediate shutdown, which takes the server's children too.
            process.wait()


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """The URLs of a primary and of a standby that streams from it."""
    folder = tmp_path_factory.mktemp("standby")
    account = server_account(folder / "none")
    os.chown(folder, account.uid, -1)

    def run(program, *arguments):
        subprocess.run([*account.launcher, find_programs(None) / program, *arguments], check=True, cwd="/")

    with ExitStack() as stack:
        run(
            "initdb",
            "--username=correlator",
            "--auth=trust",
            "--encoding=UTF8",
            "--no-sync",
            folder / "first",
        )
        primary = stack.enter_context(server(folder / "first", account.launcher))
        run("pg_basebackup", "-d", primary, "-D", folder / "second", "-R", "--checkpoint=fast", "--no-sync")
        yield primary, stack.enter_context(server(folder / "second", account.launcher))


def catch_up(primary, standby):
    with psycopg.connect(primary) as first, psycopg.connect(standby, autocommit=True) as second:
        [(written,)] = first.execute("SELECT pg_current_wal_lsn()")
        wait_until(
            lambda: second.execute("SELECT pg_last_wal_replay_lsn() >= %s::pg_lsn", [written]).fetchone()[0]
        )


def answers(kb):
    found = {name: getattr(kb, name)().to_dict() for name in WITHOUT_A_SCOPE}
    for number, scope in enumerate(SCOPES):
        for name, arguments in WITH_A_SCOPE.items():
            found[name, number] = getattr(kb, name)(*arguments, **scope).to_dict()
        found["to_networkx", number] = list(kb.to_networkx(**scope).edges(data=True))
    return found


def test_every_public_method_is_tried_here_or_known_to_write():
    surface = json.loads((Path(__file__).parent.parent / "public_surface.json").read_text("utf-8"))
    assert set(surface["methods"]) <= {*WITH_A_SCOPE, *WITHOUT_A_SCOPE, *CALLED_BELOW, *NOT_READING.split()}


def test_every_reading_method_gives_the_primarys_answer(servers, tmp_path):
    (tmp_path / "links.csv").write_text(LINKS)
    (tmp_path / "closed.csv").write_text("source,target\ndrought,unrest")
    (tmp_path / "watch.toml").write_text(f"[[watch]]\nname = 'one'\nquery = '{PATTERN}'")
    with Correlator(servers[0]) as primary:
        primary.ingest(tmp_path / "links.csv")
        primary.ingest(tmp_path / "closed.csv", access=["staff"])
        primary.ingest(text=NOTE, name="note", date="2023-04-01")
        primary.embed()
        pack, run = primary.ask(QUESTION), primary.run_report(tmp_path / "watch.toml")
        catch_up(*servers)
        with Correlator(servers[1]) as standby:
            first = answers(standby)
            assert first == answers(primary)
            assert [first["find_correlations", n]["status"] for n in (0, 1)] == ["direct", "indirect"]
            assert standby.passage(first["search_with_options", 0]["hits"][0]["chunk_id"]).text in NOTE
            assert standby.pack(pack.trace_id).to_dict() == pack.to_dict()
            assert standby.report(run.id).to_dict() == primary.report(run.id).to_dict()
            assert standby.export(tmp_path / "graph.csv", user=User("ann")).links
            assert standby.backup(tmp_path / "backup.zip").documents == 3
            with pytest.raises(CorrelatorError, match=r"read-only.*primary"):
                standby.verify("drought", "food prices")

            primary.reject("food prices", "unrest")
            primary.remove("closed.csv")
            catch_up(*servers)
            assert standby.find_correlations(PATTERN, as_of="2023-12-31").status == "none"


def test_passages_that_the_primary_has_not_indexed_are_searched_by_their_words(servers):
    with Correlator(servers[0], "unindexed") as primary:
        primary.ingest(text=NOTE, name="note")
    catch_up(*servers)
    with Correlator(servers[1], "unindexed") as standby:
        found = standby.search_with_options("drought", {})
        assert standby.find_correlations(QUESTION).status == "direct"
    assert [hit.text for hit in found.hits] == [NOTE]
    assert "correlator embed" in " ".join(found.warnings)
