import pytest

from correlator import Correlator

LINKS = """\
oil prices;drilling;+
crude oil prices;inflation;+
diesel prices;freight costs;+
non-oil prices;inflation;+
drilling;layoffs;-
tariffs;home prices;+
tariffs;hiring;-
mortgage rates;home sales;-
drought;food prices;+
food prices;unrest;+
price controls;shortages;+
arms control;trade;+
research and development;productivity;+
police;crime;-
cement demand;hiring;+
South Sudan;Nigeria;+
Russia;Poland;+
Poland;Germany;+
Bosnia and Herzegovina;Serbia;+
West Virginia;Atlantic;+
WHO;vaccination;+
susza;ceny żywności;+
ceny energii;inflacja;+
rynek pracy;płace;+
"""
OBJECTS = """\
name,type,domain,features,region,aliases
Russia,country,,,Europe,Russian Federation
Poland,country,,stability,Europe,
Germany,kraj,,,Europe,
Nigeria,country,,,Africa,
oil prices,,energy,,,
"""


@pytest.fixture(scope="session")
def world(shared_url, tmp_path_factory):
    """Concepts and named things, in both languages, that lie close enough to be confused."""
    folder = tmp_path_factory.mktemp("world")
    (folder / "links.csv").write_text("source,target,sign\n" + LINKS.replace(";", ","), "utf-8")
    (folder / "objects.csv").write_text(OBJECTS, "utf-8")
    with Correlator(shared_url, collection="pattern-world") as kb:
        kb.ingest(folder)
        yield kb


@pytest.fixture
def linked(kb, tmp_path):
    """Ingest pairs of names as a table of links, and return the Correlator."""

    def ingest(*pairs, name="links.csv", **options):
        quoted = (",".join('"' + cell.replace('"', '""') + '"' for cell in pair) for pair in pairs)
        (tmp_path / name).write_text("\n".join(["source,target", *quoted]), "utf-8")
        kb.ingest(tmp_path / name, **options)
        return kb

    return ingest
