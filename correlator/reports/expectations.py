"""Whether what a search found is what a watch expects.

A watch judges its 10 best direct links if it has any, and otherwise its 10 best chains. Under ``expect =
"none"``, the sign, potential and age say which of those are worth a flag. Verified and undated links do not
age.
"""

import datetime as dt
from collections.abc import Sequence

from correlator.model.findings import Findings, Path
from correlator.model.reports import Flag
from correlator.reports.watchlist import Watch

MOVES = {"+": "move together", "-": "move apart", "?": "have no stated sign"}


def failed_expectations(watch: Watch, found: Findings, today: dt.date) -> list[Flag]:
    """Return a flag for each expectation that fails.

    Where there are direct links, ``found.paths`` holds those alone. Not knowing an object, and not
    finishing the search, say nothing about a correlation, so they have flags of their own.
    """
    if found.status == "unknown":
        return [Flag("unknown", found.summary)]
    if found.status == "incomplete":
        return [
            Flag("incomplete", "The search was cut short, so nothing is concluded. Give a larger budget.")
        ]
    if watch.expect == "none":
        return _unexpected(watch, found, today)
    if found.status == "none" or (found.status == "indirect" and watch.expect == "direct"):
        return [Flag("missing", found.summary)]
    return _shortfalls(watch, found.paths, today) if found.paths else []


def chain(path: Path) -> str:
    """Return a path's names, for a message."""
    return " → ".join(path.objects)


def age(path: Path, today: dt.date) -> int | None:
    """Return the days since the stalest link last had evidence. Verified and undated links do not age."""
    days = [(today - link.date).days for link in path.links if link.date and not link.verified]
    return max(days, default=None)


def _strong(watch: Watch, path: Path) -> bool:
    return path.potential >= (watch.min_potential or 0)


def _fresh(watch: Watch, path: Path, today: dt.date) -> bool:
    return watch.max_age_days is None or (age(path, today) or 0) <= watch.max_age_days


def _unexpected(watch: Watch, found: Findings, today: dt.date) -> list[Flag]:
    """Under ``expect = "none"`` the sign, potential and age say which paths are worth a flag."""
    for path in found.paths:
        if watch.sign in (None, path.effect) and _strong(watch, path) and _fresh(watch, path, today):
            return [Flag("unexpected", f"No connection was expected, but there is one: {chain(path)}.")]
    return []


def _shortfalls(watch: Watch, paths: Sequence[Path], today: dt.date) -> list[Flag]:
    """The best path gives the sign. Some path of that sign must be both strong and fresh enough."""
    flags = []
    best = leading(paths)
    if watch.sign and best.effect != watch.sign:
        said = f"They were expected to {MOVES[watch.sign]}, but by {chain(best)} they {MOVES[best.effect]}."
        flags.append(Flag("wrong_sign", said))
    elif watch.sign:
        paths = [path for path in paths if path.effect == watch.sign]
    strong = [path for path in paths if _strong(watch, path)]
    if not strong:
        said = f"The best potential is {paths[0].potential:.3g}, below the limit of {watch.min_potential:g}."
        flags.append(Flag("weak", said))
    freshest = min(strong or paths, key=lambda path: age(path, today) or 0)
    if not _fresh(watch, freshest, today):
        said = f"The evidence is {age(freshest, today):,} days old, over the limit of {watch.max_age_days:,}."
        flags.append(Flag("stale", said))
    return flags


def leading(paths: Sequence[Path]) -> Path:
    """Return the best path that states a sign, else the best."""
    return next((path for path in paths if path.effect != "?"), paths[0])
