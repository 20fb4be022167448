"""Mend a text for parsing without moving any of it.

The mended copy is exactly as long as the original, so an offset in one is an offset in the other and
every quote is a verbatim slice. What should not be read is overwritten with ``GAP``, and a line break
survives only where it ends a paragraph, a heading or an item.
"""

import re

from correlator.extract.layout import Layout

GAP = "\x00"
"""Cleaned text never holds this character."""
HEADING = "#"
"""Opens a line that was marked as a heading."""

_LONGEST_WRAPPED_LINE = 200
_SHORTEST_WRAPPED_LINE = 45
_LONGEST_BOILERPLATE = 1_200

_CODE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r"(!?)\[([^\[\]]{0,600})\]\((?:[^()\n]|\([^()\n]{0,200}\)){0,1500}\)")
_MARKUP = re.compile(
    r"\*{1,4}|`+|(?<!\w)_{1,3}(?=\w)|(?<=[\w.,])_{1,3}(?!\w)|</?[a-zA-Z][^<>\n]{0,200}>"
    r"|https?://[^\s\x00]*[^\s\x00.,;)]|\[\^?\d{1,3}\]|[\xad\u200b\ufeff]"
    r"|(?<=(?:[^\W\d_]{3}|\x00{3})[.,;”\"])\d{1,3}(?=\s)|(?<=[^\W\d_]{2}[.,][”\"])\d{1,3}(?=\s)"  # footnote marks
)
_ITEM = re.compile(r"[ \t]*(?:#{1,6}|>+|[-*+•▪●◦–−\uf0b7\uf0a7]|\(?(?:\d{1,2}|[a-z])\)|\d{1,2}\.)[ \t]+")
_OTHER_BREAKS = str.maketrans("\r\f\v\u2028\u2029\t\xa0", "\n\n\n\n\n  ")


def mend(text: str, layout: Layout) -> str:
    r"""Return a copy of the same length with markup, boilerplate and hard line breaks taken out.

    >>> from correlator.extract.layout import load_layout
    >>> readable(mend("The [drought](http://a.b) raised in-\nflation.", load_layout("en")))
    'The drought raised inflation.'
    """
    text = text.replace("\r\n", GAP + "\n").translate(_OTHER_BREAKS)
    lines = _CODE.sub(_hide, text).split("\n")
    starts_item = [bool(_ITEM.match(line)) for line in lines]
    is_heading = [line.startswith("#") for line in lines]
    lines = _without_markup("\n".join(map(_without_marker, lines))).split("\n")
    lines = [GAP * len(line) if _is_boilerplate(readable(line), layout) else line for line in lines]
    mended = []
    for number, line in enumerate(lines[:-1]):
        following = readable(lines[number + 1])
        if is_heading[number] or starts_item[number + 1] or not _runs_on(readable(line), following):
            mended.append(line + "\n")
        else:
            mended.append(_joined(line, following))
    return "".join(mended) + lines[-1]


def readable(mended: str) -> str:
    """Return a stretch of a mended copy as a parser should see it."""
    return " ".join(mended.replace(GAP, "").split())


def _hide(found: re.Match[str]) -> str:
    return GAP * len(found[0])


def _without_marker(line: str) -> str:
    marker = _ITEM.match(line)
    if not marker:
        return line
    return (HEADING if line.startswith("#") else " ").ljust(marker.end()) + line[marker.end() :]


def _without_markup(text: str) -> str:
    def label_only(link: re.Match[str]) -> str:
        return _hide(link) if link[1] else (GAP + link[2]).ljust(len(link[0]), GAP)

    return _MARKUP.sub(_hide, _LINK.sub(label_only, text))


def _is_boilerplate(line: str, layout: Layout) -> bool:
    return len(line) <= _LONGEST_BOILERPLATE and bool(line.startswith("|") or layout.boilerplate.search(line))


def _runs_on(line: str, following: str) -> bool:
    """Whether the break after a line was made by the page's width and not by the writer."""
    if not line or not following:
        return False
    if following[0].islower() or line.endswith(","):
        return True
    if len(line) > _LONGEST_WRAPPED_LINE:
        return False
    last_word = line.rpartition(" ")[2]
    return len(line) >= _SHORTEST_WRAPPED_LINE or (last_word.islower() and len(last_word) <= 3)


def _joined(line: str, following: str) -> str:
    body = line.rstrip(" " + GAP)
    if not (body.endswith("-") and body[-2:-1].isalpha()):
        return line + " "
    splits_a_word = following[0].islower() and body[-2].islower()
    return (body[:-1] if splits_a_word else body).ljust(len(line) + 1, GAP)
