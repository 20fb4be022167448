"""Small watchlists and tables of links for the tests of reports and of the graph."""

import datetime as dt
from pathlib import Path

TODAY = dt.date.today()


def between(source, target):
    return f'SEARCH objects[name="{source}"] -> RELATION[] -> objects[name="{target}"]'


def watch(source, target, extra=""):
    return f"[[watch]]\nname = '{source} to {target}'\nquery = '{between(source, target)}'\n{extra}\n"


def watchlist(*parts):
    Path("list.toml").write_text("\n".join(parts), encoding="utf-8")
    return Path("list.toml")


def links(kb, *rows, name="links.csv", header="source,target,sign,date", **options):
    """Ingest rows such as ``a,b,+``, in place of any earlier table of that name."""
    width = header.count(",")
    lines = [header, *(row + "," * (width - row.count(",")) for row in rows)]
    Path(name).write_text("\n".join(lines), encoding="utf-8")
    kb.ingest(name, **options)


def kinds(report):
    return {each.name: [flag.kind for flag in each.flags] for each in report.watches if each.flags}
