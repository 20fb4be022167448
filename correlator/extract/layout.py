"""What a language's documents hold besides prose, read from its ``layout.toml``."""

import re
from dataclasses import dataclass, replace
from functools import cache

from correlator.extract.lexicons import load_lexicon
from correlator.extract.subject import chosen_subject


@dataclass(frozen=True)
class Layout:
    """Every key of ``layout.toml`` is optional."""

    boilerplate: re.Pattern[str]
    """Found in a line that is no prose: a letterhead, a greeting, site navigation, a disclaimer."""
    abbreviations: frozenset[str]
    """In lower case and without the last full stop, which does not end a sentence."""
    heading_words: frozenset[str]
    """Words that make up a heading which has run into its first sentence."""
    name_words: frozenset[str]
    """Words that continue a name, so that "Energy Department" is not a heading and a sentence."""
    openers: frozenset[str]
    """Words that are capitalised only at the start of a sentence."""
    dangling: frozenset[str]
    """Words at which no sentence ends."""
    doubting: frozenset[str]
    """Words by which the lead-in of a list denies or questions its items."""
    linking: frozenset[str]
    """Words besides the verbs of influence by which a line with no stop shows that it says something."""
    before_nouns: frozenset[str]
    """Words after which "fuel" or "support" is no verb."""


def load_layout(language: str) -> Layout:
    """Return the layout of a language that has rules, with the headings of the chosen subject."""
    layout = _built_in(language)
    return replace(layout, heading_words=layout.heading_words | chosen_subject().heading_words)


@cache
def _built_in(language: str) -> Layout:
    data = load_lexicon(language, "layout")
    lines = "|".join(f"(?:{pattern})" for pattern in data.get("boilerplate", ()))
    return Layout(
        re.compile(lines or r"(?!)"),
        *(
            frozenset(data.get(key, "").split())
            for key in (
                "abbreviations",
                "heading_words",
                "name_words",
                "openers",
                "dangling",
                "doubting",
                "linking",
                "before_nouns",
            )
        ),
    )
