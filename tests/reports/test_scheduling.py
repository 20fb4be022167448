"""The examples under docs/examples, with their own command lines."""

import configparser
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
PROGRAMS = Path(sys.executable).parent


def example(name):
    return (EXAMPLES / name).read_text().replace("/srv/correlator", str(Path.cwd()))


@pytest.fixture
def shell(store_url):
    """Lay out the examples' folder, in which the example watchlist raises one flag."""
    shutil.copy(EXAMPLES / "watchlist.toml", ".")
    Path(".venv").symlink_to(PROGRAMS.parent)
    Path("reports").mkdir()
    Path("reports/links.csv").write_text("source,target,sign\ndrought,food prices,-\nfood prices,unrest,+\n")
    settings = {
        "CORRELATOR_STORE": store_url,
        "GITHUB_STEP_SUMMARY": "summary.md",
        "PATH": f"{PROGRAMS}:/usr/bin:/bin",
    }
    return lambda *command: subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)


def test_cron_is_silent_on_flags_and_speaks_on_failure(shell):
    command = example("crontab").splitlines()[-1].split(maxsplit=5)[-1]
    assert shell("sh", "-c", command).stdout == ""
    assert "Wrong sign" in Path("out/report.html").read_text(encoding="utf-8")
    Path("watchlist.toml").write_text("gap = 3")
    assert "Did you mean 'gaps'" in shell("sh", "-c", command).stdout


def test_systemd_takes_flags_for_success(shell):
    unit = configparser.ConfigParser()
    unit.read_string(example("correlator-report.service"))
    assert shell(*unit["Service"]["ExecStart"].split()).returncode == int(
        unit["Service"]["SuccessExitStatus"]
    )


def test_systemd_accepts_the_units():
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd is not installed")
    Path(".venv").symlink_to(PROGRAMS.parent)
    units = [Path(f"correlator-report.{kind}").absolute() for kind in ("service", "timer")]
    for unit in units:
        unit.write_text(example(unit.name))
    checked = subprocess.run(["systemd-analyze", "verify", *units], capture_output=True, text=True)
    assert (checked.returncode, "correlator-report" in checked.stderr) == (0, False)


def test_the_github_step_passes_on_flags_and_fails_on_failure(shell):
    steps = yaml.safe_load(example("github-actions.yml"))["jobs"]["report"]["steps"]
    script = next(step["run"] for step in steps if step.get("name") == "Report")
    assert shell("bash", "-e", "-c", script).returncode == 0
    assert "Wrong sign" in Path("summary.md").read_text(encoding="utf-8")
    assert Path(steps[-1]["with"]["path"]).exists()
    shutil.rmtree("reports")
    assert shell("bash", "-e", "-c", script).returncode == 1
