from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from correlator.extract.chunks import LONGEST_SENTENCE, PASSAGE_LENGTH, split_chunks

PIECES = ["Oil fell. ", "the U.S. ", "word ", "\n", "\n\n", "# Title\n", "? ", "x" * 400, "Żegluga; ", "  "]


def passages(text, page_starts=()):
    return [text[chunk.start : chunk.end] for chunk in split_chunks(text, page_starts)]


@given(
    st.lists(st.sampled_from(PIECES), max_size=60).map("".join), st.lists(st.integers(0, 3000), max_size=3)
)
def test_passages_hold_every_character_once_and_stay_on_their_page(text, breaks):
    starts = [0, *sorted(breaks)]
    chunks = split_chunks(text, starts)
    assert "".join("".join(passages(text, starts)).split()) == "".join(text.split())
    assert all(one.end <= other.start for one, other in pairwise(chunks))
    for chunk in chunks:
        assert 0 < chunk.end - chunk.start <= LONGEST_SENTENCE
        assert starts[chunk.page - 1] <= chunk.start and chunk.end <= [*starts, len(text)][chunk.page]


def test_a_long_paragraph_is_cut_between_sentences_into_even_passages():
    found = passages(" ".join(f"Prices at Dr. Lee's shop rose {n}.5 percent." for n in range(16)))
    assert len(found) == 2
    assert all(text.startswith("Prices") and text.endswith("percent.") for text in found)
    assert all(PASSAGE_LENGTH / 2 < len(text) <= PASSAGE_LENGTH for text in found)


def test_paragraphs_are_apart_but_hard_line_breaks_are_not():
    text = "Ceny gazu, zgodnie z art.\n5 ustawy, wzrosły\no połowę.\nPopyt spadł.\n\nEksport wzrósł."
    assert passages(text) == [text[: text.index("\nPopyt")], "Popyt spadł.", "Eksport wzrósł."]


@pytest.mark.parametrize("unit", ["a", "word ", "Oil prices rose sharply in the spring. "])
def test_a_million_characters_with_no_line_break_are_cut_to_size(unit):
    text = unit * (1_100_000 // len(unit))
    chunks = split_chunks(text)
    assert max(chunk.end - chunk.start for chunk in chunks) <= LONGEST_SENTENCE
    assert chunks[-1].end == len(text.rstrip())
    assert chunks[0].page is None
