"""Letters that TeX draws without saying which they are: the ligatures of its bitmap fonts, and loose accents."""

import re
import unicodedata
from typing import Any

from pypdfium2 import raw as pdfium

# Their places in TeX's two encodings of text, OT1 and T1.
_LIGATURES = dict(zip("\x0b\x0c\r\x0e\x0f\x1b\x1c\x1d\x1e\x1f", "ﬀﬁﬂﬃﬄ" * 2, strict=True))
_MARKS = {"\x10": "“", "\x11": "”", "\x15": "–", "\x16": "—", "\x88": "•"}
_CODE = re.compile(f"(?!\r\n)[{''.join(_LIGATURES | _MARKS)}]")
_ACCENTS = {"¨": "\u0308", "´": "\u0301", "˜": "\u0303", "ˇ": "\u030c"}
# Before a consonant, an acute accent is more often somebody's apostrophe.
_LOOSE_ACCENT = re.compile(r"[¨´][aeiouAEOUı]|˜[anoN]|ˇ[cerszCSZ]")


def with_ligatures(text: str, characters: Any) -> str:
    """Return a page's text, no longer or shorter, with the letters of fonts that have no name and no map."""

    def letter(found: re.Match[str]) -> str:
        at, code = found.start(), found[0]
        has_name = pdfium.FPDFText_GetFontInfo(characters, at, None, 0, None) > 1
        if has_name or pdfium.FPDFText_HasUnicodeMapError(characters, at) != 1:
            return code
        # The fonts of formulas have Greek letters in these places, which stand alone.
        in_word = any(map(str.isalpha, text[max(0, at - 1) : at + 2]))
        return _LIGATURES[code] if in_word and code in _LIGATURES else _MARKS.get(code, code)

    return _CODE.sub(letter, text)


def with_accents(line: str) -> str:
    """Put each accent on the letter after it.

    >>> with_accents("Z¨urich and Bogot´a, it´s said")
    'Zürich and Bogotá, it´s said'
    """
    return _LOOSE_ACCENT.sub(
        lambda found: unicodedata.normalize("NFC", found[0][1].replace("ı", "i") + _ACCENTS[found[0][0]]),
        line,
    )
