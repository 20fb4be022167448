"""What the word columns of one row say together: relation, type, label, sign, direction and the like."""

from typing import NamedTuple, cast

from correlator.model.claims import Family, Stance
from correlator.model.signs import Sign
from correlator.readers.numbers import read_number
from correlator.readers.tables.columns import looked_up, shown
from correlator.readers.tables.network import BadCellError, read_name
from correlator.readers.tables.relations import is_denial, meaning_of
from correlator.readers.tables.signs import grade, is_sign, symbols
from correlator.readers.words import is_blank, keyword, word_table

WORD_FIELDS = ("relation", "kind", "label", "sign", "direction", "family", "stance", "verified")

_LONGEST_LABEL = 4
"""A label of more words than this is a remark, not a relation."""


class LinkWords(NamedTuple):
    """The part of a claim that a row gives in words."""

    relation_type: str
    family: Family
    stated_sign: Sign | None
    default_sign: Sign
    stance: Stance
    verified: bool
    direction: str


def read_link_words(cells: tuple[str, ...], graded: bool = False) -> LinkWords:
    """Read the cells of ``WORD_FIELDS``, or raise ``BadCellError``. If signs are ``graded``, ``--`` is a minus.

    >>> words = read_link_words(("", "Undirected", "Supplies", "", "", "", "", ""))
    >>> words.relation_type, words.family, words.direction
    ('supplies', 'supply', 'undirected')
    """
    relation_cell, kind, label, sign_cell, direction_cell, family, stance, verified = cells
    directions = word_table("directions")
    relation, sign, direction = "", _sign(sign_cell, graded), "directed"
    if direction_cell and keyword(direction_cell) not in directions:
        sign = sign or _sign(direction_cell, graded, "direction")
    if len(label.split()) > _LONGEST_LABEL or not any(map(str.isalpha, label)):
        label = label if is_sign(label) else ""
    for cell in (relation_cell, kind, label):
        word = keyword(cell)
        if word in directions:
            direction = directions[word]
        elif is_sign(cell):
            sign = sign or _sign(cell, graded)
        elif not relation and not is_blank(cell):
            relation = read_name(cell, "relation").lower().rstrip(".")
            relation = word if word.isascii() and not relation.isascii() else relation
    meaning = meaning_of(relation)
    return LinkWords(
        relation or "control",
        cast(Family, looked_up("families", "family")(family) or meaning.family),
        sign,
        meaning.sign,
        cast(
            Stance,
            looked_up("stances", "stance")(stance) or ("denied" if is_denial(relation) else "asserted"),
        ),
        looked_up("truth", "verified mark")(verified) == "true",
        directions.get(keyword(direction_cell), direction),
    )


def _sign(cell: str, graded: bool, field: str = "sign") -> Sign | None:
    word = symbols(cell)
    if graded and grade(word):
        return cast(Sign, word[0])
    if sign := word_table("signs").get(word):
        return cast(Sign, sign)
    if is_blank(cell):
        return None
    try:
        number = read_number(cell)
    except ValueError:
        if (default := meaning_of(cell).sign) == "?":
            raise BadCellError(f"the {field} {shown(cell)} is not understood: write +, - or ?") from None
        return default
    return "+" if number > 0 else "-" if number < 0 else "?"
