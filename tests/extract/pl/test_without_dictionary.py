"""Morfeusz has no wheel for Linux on Arm, where the tagger's own guesses must do."""

import pytest

from correlator.extract.pl import cues
from correlator.extract.prose import extract
from correlator.language.words import polish


@pytest.fixture
def no_dictionary(monkeypatch):
    def forget():
        for cached in (polish.readings, polish.inflect, polish.dictionary_form, cues._is_cue):
            cached.cache_clear()

    monkeypatch.setattr(polish, "_morfeusz", lambda: None)
    forget()
    yield
    forget()


@pytest.mark.parametrize(
    ("text", "link"),
    [
        (
            "Kryzys energetyczny osłabia stabilność państwa.",
            ("kryzys energetyczny", "stabilność państwa", "-"),
        ),
        ("Wojna doprowadziła do kryzysu migracyjnego.", ("wojna", "kryzys migracyjny", "+")),
        ("Susze powodują wzrost cen żywności.", ("susze", "cena żywności", "+")),
        ("Rosja dostarcza gaz do Niemiec.", ("Rosja", "Niemcy", "+")),
    ],
)
def test_plain_sentences_are_still_read(no_dictionary, text, link):
    (found,) = extract([text], "pl", [None])
    names = {found_object.key: found_object.name for found_object in found.objects}
    assert [(names[claim.source], names[claim.target], claim.sign) for claim in found.claims] == [link]
