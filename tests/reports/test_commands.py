import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from correlator.cli import main
from tests.reports.watching import links, watch, watchlist


@pytest.fixture
def run(kb):
    return lambda *words: CliRunner().invoke(
        main, [*words, "--store", kb.url, "--collection", kb._collection]
    )


def test_the_exit_status_tells_flags_from_failure(kb, run):
    links(kb, "a,m,+", "m,b,+")
    watchlist(watch("a", "m"))
    assert run("report", "list.toml").exit_code == 0
    watchlist(watch("a", "b"))
    flagged = run("report", "list.toml", "--format", "json")
    assert flagged.exit_code == 3
    assert run("runs", json.loads(flagged.stdout)["id"], "--format", "json").stdout == flagged.stdout
    watchlist('deliver.email = "ann@example.org"', watch("a", "b"))
    failed = run("report", "list.toml")
    assert (failed.exit_code, "[smtp]" in failed.stderr, "Missing link" in failed.stdout) == (1, True, True)


def test_a_report_with_nothing_to_ingest_creates_no_store():
    done = CliRunner().invoke(main, ["report", str(watchlist(watch("a", "b"))), "--store", "absent"])
    assert (done.exit_code, "no store" in done.stderr, Path("absent").exists()) == (1, True, False)


@pytest.mark.parametrize("format", ["text", "json", "csv", "markdown", "html"])
def test_every_command_prints_every_format(kb, run, format):
    links(kb, "frost,harvest,-,2020", "harvest,unrest,-,2020", "unrest,harvest,-,2020", "frost,unrest,+,2022")
    for words, shown in (
        (["gaps", "--as-of", "2021"], "frost"),
        (["loops"], "reinforcing"),
        (["leverage", "unrest"], "frost"),
        (["backtest", "2021", "--days", "365"], "Adamic"),
    ):
        done = run(*words, "--format", format)
        assert (done.exit_code, shown in done.stdout) == (0, True)
