"""A comparison as one question for each side, since no single passage need speak of both."""

import re

_FORMS = (
    r"compare (.+?) (?:and|with|to) (.+)",
    r".*\bdifferences? between (.+?) and (.+)",
    r"how (?:does|do|did) (.+?) (?:differ from|compare (?:to|with)) (.+)",
    r"(?:compare )?(.+?) (?:versus|vs\.?|kontra) (.+)",
    r"porównaj (.+?) (?:i|oraz|z) (.+)",
    r".*\bróżnic\w+ (?:po)?między (.+?) (?:a|i) (.+)",
    r"czym (?:różni\w* się|się różni\w*) (.+?) od (.+)",
)
_LONGEST = 300


def sides(question: str) -> list[str]:
    """Return the two things compared, each with the words that they share, or nothing.

    >>> sides("Compare wage growth in Boston and Dallas.")
    ['wage growth in Boston', 'wage growth in Dallas']
    >>> sides("Compare the 2024 and 2026 droughts"), sides("Czym różni się cło od akcyzy?")
    (['2024 droughts', '2026 droughts'], ['cło', 'akcyzy'])
    """
    text = " ".join(word for word in question[:_LONGEST].rstrip("?.!").split() if word.lower() != "the")
    found = next(filter(None, (re.fullmatch(form, text, re.IGNORECASE) for form in _FORMS)), None)
    if found is None:
        return []
    left, right = found[1].split(), found[2].split()
    if right[0] in left[1:]:  # "prices in Poland and in Germany"
        right = left[: left.index(right[0], 1)] + right
    elif len(left) > len(right) + 1:
        right = left[: -len(right)] + right
    elif len(left) == 1 and left[0].isdigit() and right[0].isdigit():
        left += right[1:]
    return [" ".join(left), " ".join(right)]
