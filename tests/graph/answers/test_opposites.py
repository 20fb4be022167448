"""A sign is between the things as they were asked about, also where the word lists would get it wrong."""

import pytest

from correlator.graph.meaning.polarity import polarity


@pytest.mark.parametrize(
    ("stated", "asked", "is_reversed"),
    [
        ("Political stability", "political turmoil", True),
        ("Pension funding", "pension strain", True),
        ("The refusal to hand over power", "clinging to power", False),
    ],
)
def test_vectors_tell_which_way_a_phrase_points(kb, stated, asked, is_reversed):
    kb.ingest(text=f"{stated} led to migration.")
    found = kb.find_correlations(f'SEARCH objects[about="{asked}"] -> RELATION[] -> objects[name=migration]')
    (path,) = found.paths
    assert (polarity(asked, path.objects[0]) < 0) != is_reversed, "the word lists alone would do"
    assert (path.sign, path.effect) == ("+", "-" if is_reversed else "+")
