"""What a new scope costs, in this tree and in release 1.0: on the Beige Book, or on a large synthetic graph.

Run as ``python -m benchmarks.scopes [DATA] --work FOLDER``. ``--links`` sets the synthetic graph's size, and
``--tasks runs`` measures what 100 scheduled runs add to a store. A time is the median of five scopes on the
Beige Book, and of three on the synthetic links (one for release 1.0).
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.synthetic import write_csv

RELEASE = "5b5a7ac"
_HERE = Path(__file__).parent


def old_tree(work: Path) -> Path:
    if not (tree := work / "release-1.0").exists():
        subprocess.run(["git", "archive", f"--output={tree}.tar", RELEASE], cwd=_HERE.parent, check=True)
        shutil.unpack_archive(f"{tree}.tar", tree)
    return tree


def run(tree: Path, *arguments: object) -> dict[str, float]:
    command = [sys.executable, "-P", _HERE / "scope_costs.py", *map(str, arguments)]
    done = subprocess.run(
        command, env={**os.environ, "PYTHONPATH": str(tree)}, stdout=subprocess.PIPE, check=True
    )
    return json.loads(done.stdout or "{}")


def measure(tree: Path, store: Path, source: Path, tasks: list[str], repeats: int) -> dict[str, float]:
    """Each release ingests for itself, once. Each task gets a process and a copy of the store."""
    found = run(tree, "open" if store.exists() else "ingest", store, source, repeats)
    for task in tasks:
        with tempfile.TemporaryDirectory(dir=store.parent) as folder:
            found |= run(tree, task, shutil.copytree(store, Path(folder, "store")), source, repeats)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder that holds beige-book/")
    parser.add_argument(
        "--links", type=int, default=1_000_000, help="the synthetic graph's size, without DATA"
    )
    parser.add_argument("--work", type=Path, required=True, help="where stores are kept from run to run")
    parser.add_argument("--tasks", nargs="+", choices=("queries", "runs"), default=["queries"])
    parser.add_argument("--repeats", type=int, default=5, help="how many scopes each median is of")
    parser.add_argument("--alone", action="store_true", help="leave release 1.0 out")
    given = parser.parse_args()
    (work := given.work.absolute()).mkdir(parents=True, exist_ok=True)
    source = given.data / "beige-book" if given.data else work / f"links-{given.links}.csv"
    if not (given.data or source.exists()):
        write_csv(source, given.links, places=True)
    trees = {"now": _HERE.parent} | ({} if given.alone else {"1.0": old_tree(work)})
    # Each scope costs release 1.0 many seconds on a large graph.
    repeats = {"now": given.repeats, "1.0": given.repeats if given.data else 1}
    found = {
        name: measure(tree, work / f"{source.stem}-{name}", source, given.tasks, repeats[name])
        for name, tree in trees.items()
    }
    print("| CPU milliseconds | now | 1.0 | 1.0 / now |\n| --- | --- | --- | --- |")
    for row, now in found["now"].items():
        old = found.get("1.0", {}).get(row)
        beside = "|" if old is None else f"{old:,.1f} | {old / now:.1f}" if now else f"{old:,.1f} |"
        print(f"| {row} | {now:,.1f} | {beside} |")


if __name__ == "__main__":
    main()
