"""Mend a text for parsing without moving any of it.

The mended copy is exactly as long as the original, so an offset in one is an offset in the other and
every quote is a verbatim slice. What should not be read is overwritten with ``GAP``, and a line break
survives only where it ends a paragraph, a heading or an item.
"""

import re
from html import unescape
from html.entities import html5

from correlator.extract.layout import Layout
from correlator.extract.line_breaks import Line, continuations

GAP = "\x00"
"""Cleaned text never holds this character."""
HEADING = "#"
"""Opens a line that was marked as a heading."""
ITEM = re.compile(
    r"[ \t]*(?:#{1,6}|[-*+•▪●◦–−\uf0b7\uf0a7]|\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})\)|\d{1,2}\.)[ \t]+"
)
"""The mark of a heading, or of an item in a list."""

_LONGEST_BOILERPLATE = 1_200

_CODE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_WITHDRAWN = re.compile(
    r"~~[^~]{1,2000}~~|<!--(?:[^<-]|-(?!->)|<(?!!--)){0,5000}-->|<(del|s|strike)>[^<]{0,2000}</\1>"
)
# Databases put the publisher's notice before or after an abstract, on its line, which is no boilerplate for that.
_NOTICE = re.compile(
    r"(?<=[.!?>]) +(?:©|Copyright (?:©|\([cC]\)|\d{4})|\([cC]\) ?\d{4}|All [Rr]ights [Rr]eserved).{0,250}$"
    r"|^(?:Copyright )?© ?\d{4}.{0,120}?\.(?: All [Rr]ights [Rr]eserved\.)? ?(?=(?!All [Rr]ights)[A-Z][a-z ].{200})",
    re.MULTILINE,
)
_HARD_BREAK = re.compile(r"<br ?/?>|\\$", re.MULTILINE | re.IGNORECASE)
_LINK = re.compile(r"(!?)\[([^\[\]]{0,600})\]\((?:[^()\n]|\([^()\n]{0,200}\)){0,1500}\)")
_MARKUP = re.compile(
    r"(?<!\d)<sup>[^<>]{1,12}</sup>"
    r"|\*{1,4}|`+|(?<!\w)_{1,3}(?=\w)|(?<=[\w.,])_{1,3}(?!\w)|</?[a-zA-Z][^<>\n]{0,200}>"
    r"|https?://[^\s\x00]*[^\s\x00.,;)]|\[\^?\d{1,3}\]|[\xad\u200b\ufeff]|\x1b\[[\d;]*m"
    r"|(?<=(?:[^\W\d_]{3}|\x00{3})[.,;”\"])\d{1,3}(?=\s)|(?<=[^\W\d_]{2}[.,][”\"])\d{1,3}(?=\s)"  # footnote marks
    r"|(?:(?<=[^\W\d_]{3})|(?<=[.,;”\"]))[⁰¹²³⁴-⁹]{1,3}"
)
_ENTITY = re.compile(r"&(#\d{1,6}|#[xX][\da-fA-F]{1,5}|[a-zA-Z][a-zA-Z\d]{1,30});")
_QUOTING = re.compile(r"(?: {0,3}>(?!\d))+ ?")
_OTHER_BREAKS = str.maketrans("\r\f\v\u2028\u2029\t\xa0", "\n\n\n\n\n  ")


def mend(text: str, layout: Layout) -> str:
    r"""Return a copy of the same length with markup, boilerplate and hard line breaks taken out.

    >>> from correlator.extract.layout import load_layout
    >>> readable(mend("The [drought](http://a.b) raised in-\nflation.", load_layout("en")))
    'The drought raised inflation.'
    """
    text = text.replace("\r\n", GAP + "\n").translate(_OTHER_BREAKS)
    text = _HARD_BREAK.sub(lambda found: " " * len(found[0]), _WITHDRAWN.sub(_hide, _CODE.sub(_hide, text)))
    text = _NOTICE.sub(_hide, text)
    marked = [_without_marks(line) for line in text.split("\n")]
    rows = _without_markup("\n".join(row for row, _ in marked)).split("\n")
    lines = [
        line._replace(words=(words := readable(row)), is_boilerplate=_is_boilerplate(words, layout))
        for row, (_, line) in zip(rows, marked, strict=True)
    ]
    mended = [
        (GAP * len(row) if line.is_boilerplate else row) + "\n" for row, line in zip(rows, lines, strict=True)
    ]
    for above, below in continuations(lines, layout).items():
        mended[above] = _joined(rows[above], lines[below].words)
        mended[above + 1 : below] = [GAP * len(row) for row in mended[above + 1 : below]]
        if not mended[above].endswith(" "):
            indent = len(rows[below]) - len(rows[below].lstrip(" "))
            rows[below], mended[below] = (GAP * indent + row[indent:] for row in (rows[below], mended[below]))
    return "".join(mended)[:-1]


def readable(mended: str) -> str:
    """Return a stretch of a mended copy as a parser should see it."""
    return " ".join(mended.replace(GAP, "").split())


def _hide(found: re.Match[str]) -> str:
    return GAP * len(found[0])


def _without_marks(row: str) -> tuple[str, Line]:
    """Blank the marks that open a line, and return what they said."""
    quoting = found[0] if (found := _QUOTING.match(row)) else ""
    item = ITEM.match(row, len(quoting))
    is_heading = row.startswith("#", len(quoting))
    end = item.end() if item else len(quoting)
    blanked = (HEADING if item and is_heading else "").ljust(end) + row[end:]
    return blanked, Line("", is_heading=is_heading, starts_item=bool(item), quoting=quoting.count(">"))


def _without_markup(text: str) -> str:
    def label_only(link: re.Match[str]) -> str:
        return _hide(link) if link[1] else (GAP + link[2]).ljust(len(link[0]), GAP)

    return _ENTITY.sub(_character, _MARKUP.sub(_hide, _LINK.sub(label_only, text)))


def _character(entity: re.Match[str]) -> str:
    """Markdown that was saved from the web has ``&ntilde;`` for its letter. "R&D;" is no entity."""
    if not (entity[1].startswith("#") or f"{entity[1]};" in html5):
        return entity[0]
    meant = unescape(entity[0])
    return (" " if meant.isspace() else meant if meant.isprintable() else "").ljust(len(entity[0]), GAP)


def _is_boilerplate(line: str, layout: Layout) -> bool:
    return len(line) <= _LONGEST_BOILERPLATE and bool(line.startswith("|") or layout.boilerplate.search(line))


def _joined(line: str, following: str) -> str:
    body = line.rstrip(" " + GAP)
    if not (body.endswith("-") and body[-2:-1].isalpha()):
        return line + " "
    splits_a_word = following[0].islower() and body[-2].islower()
    return (body[:-1] if splits_a_word else body).ljust(len(line) + 1, GAP)
