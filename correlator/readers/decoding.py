"""Bytes to text, in whatever encoding a file was saved."""

import codecs
import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path

from correlator.model.errors import CorrelatorError
from correlator.model.text import clean
from correlator.readers.limits import check_size

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_PACKED = {b"%PDF-": "a PDF", b"PK\x03\x04": "a zip, Word or Excel file", b"\x1f\x8b": "a gzip archive"}
_SAMPLE = 1 << 16
_BLOCK = 1 << 20
_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x19]")
_DECLARED = re.compile(rb"(?:encoding|charset)=[\"']?([\w-]{1,20})", re.IGNORECASE)
_FOREIGN_WORD = re.compile(rb"[A-Za-z]{0,20}[\x80-\xff][A-Za-z\x80-\xff]{0,40}")

# Statistical detectors need more text than a short table has, so the code pages that English and Polish
# users meet are told apart by spelling: the right one turns every word into letters of one alphabet.
_PUNCTUATION = "\xa0\xad–—‘’‚“”„…•«»°§€£¥©®™±×µ·½"
_POLISH = re.compile("(?:[a-ząęłóż]|[ćńśź](?![aąeęioóuy]))+")
_WESTERN = re.compile("[a-zàáâãäåæçèéêëìíîïñòóôõöøùúûüœß]+")
_CENTRAL = re.compile("[a-záäâăčćďđéěíîĺľňóôöőřšşťţúůüűýžßąęłńśźż]+")
_CYRILLIC = re.compile("[а-яёєіїґ]+")
_SPELLINGS = (
    ("cp1250", _POLISH),
    ("iso8859-2", _POLISH),
    ("cp1252", _WESTERN),
    ("cp1250", _CENTRAL),
    ("cp1251", _CYRILLIC),
    ("mac-roman", _WESTERN),
    ("cp852", _POLISH),
    ("mac-latin2", _POLISH),
    ("cp850", _WESTERN),
)
_TO_SPACES = str.maketrans(dict.fromkeys(_PUNCTUATION, " "))


def read_text(path: Path) -> str:
    """Return a file's text, cleaned, whatever its encoding and line ends. Errors name the file."""
    try:
        check_size(path)
        return decode(path.read_bytes())[0]
    except OSError as error:
        raise CorrelatorError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    except CorrelatorError as error:
        raise CorrelatorError(f"{path}: {error}") from None


def decode(raw: bytes, given: str | None = None) -> tuple[str, list[str]]:
    r"""Return cleaned text with ``\n`` for line ends, and a warning if its encoding was a guess.

    >>> decode("Żegluga\r\n".encode("cp1250"))[0]
    'Żegluga\n'
    """
    encoding, warnings = detect_encoding(raw, given)
    return plain_lines(raw.decode(encoding, "replace").lstrip("\ufeff")), warnings


def plain_lines(text: str) -> str:
    """Return text cleaned, with one kind of line end."""
    return clean(text.replace("\r\n", "\n").replace("\r", "\n"))


def detect_encoding(raw: bytes, given: str | None = None) -> tuple[str, list[str]]:
    """Return the encoding and any warnings. Decode with ``errors="replace"``: damage has been reported.

    A byte-order mark and valid UTF-8 outrank ``given``, which may be meant for other files of a folder.
    """
    for start, kind in _PACKED.items():
        if raw.startswith(start):
            raise CorrelatorError(f"It is {kind}, not text. Unpack it, or give it its proper extension.")
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), None) or _wide(raw[:_SAMPLE])
    if encoding is None and given and given.startswith(("utf-16", "utf-32")) and b"\x00" in raw:
        encoding = given
    if encoding is None:
        head = raw[:_SAMPLE]
        if len(_CONTROL.findall(head)) > 2 + len(head) // 50:
            raise CorrelatorError("It is not text. Save it as text, or name its encoding with --encoding.")
        encoding = "utf-8" if _decodes(raw, "utf-8") else given
        if encoding is None:
            return _guess(raw)
    elif not _decodes(raw, encoding):
        return encoding, [_damaged(encoding)]
    if encoding == given and not _decodes(raw, encoding):
        raise CorrelatorError(f"It is not in {given}. Give another --encoding, or leave the option out.")
    return encoding, []


def declared_encoding(raw: bytes) -> str | None:
    """Return the encoding that an XML or HTML file names, if its bytes bear that out."""
    if found := _DECLARED.search(raw, 0, 2_000):
        with suppress(LookupError, UnicodeError):
            name = codecs.lookup(found[1].decode()).name
            # Files that say Latin-1 nearly always mean Windows' superset of it.
            name = "cp1252" if name == "iso8859-1" else name
            if found[1].decode(name, "replace") == found[1].decode() and _decodes(raw, name):
                return name
    return None


def _damaged(encoding: str) -> str:
    return f"Some bytes are not {encoding} and were read as \ufffd. Save the file again to mend them."


def _wide(head: bytes) -> str | None:
    """Recognise UTF-16 with no mark by the zero byte beside each Latin letter."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(1, len(head) / 8) and min(even, odd) * 10 < max(even, odd):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decodes(raw: bytes, encoding: str) -> bool:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for start in range(0, len(raw), _BLOCK):
            decoder.decode(raw[start : start + _BLOCK], final=start + _BLOCK >= len(raw))
    except UnicodeError:
        return False
    return True


def _guess(raw: bytes) -> tuple[str, list[str]]:
    words: Counter[bytes] = Counter()
    for start in range(0, len(raw), _SAMPLE):
        if len(words) < 2_000 and not (block := raw[start : start + _SAMPLE]).isascii():
            words.update(_FOREIGN_WORD.findall(block))
    if sum(_decodes(word, "utf-8") for word in words) * 2 >= len(words):
        return "utf-8", [_damaged("utf-8")]
    fits = [sum(_spelled(word.decode(name, "replace"), rule) for word in words) for name, rule in _SPELLINGS]
    encoding = _SPELLINGS[fits.index(max(fits))][0]
    if max(fits) < 0.75 * len(words):
        from charset_normalizer import from_bytes

        lines = (line for line in raw[: 16 * _BLOCK].splitlines() if not line.isascii())
        if best := from_bytes(b"\n".join(islice(lines, 500))).best():
            encoding = best.encoding
    example = max(words, key=lambda word: min(len(word), 12)).decode(encoding, "replace")
    return encoding, [
        f"It is not UTF-8 and was read as {encoding}. If {example!r} is misspelt, give --encoding."
    ]


def _spelled(text: str, alphabet: re.Pattern[str]) -> bool:
    if alphabet is not _CYRILLIC and text in ("Ł", "ł", "Ą", "ą"):
        return False
    for word in text.translate(_TO_SPACES).split():
        regular = word[1:] == word[1:].lower() or word.isupper() or word.isascii()
        latin = len(word) < 5 or any(map(str.isascii, word))
        if not word.isascii() and not (regular and alphabet.fullmatch(word.lower())):
            return False
        if not latin and alphabet is not _CYRILLIC:
            return False
    # Of all the marks, only apostrophes and dashes stand inside words, and currency signs stand before none.
    return not re.search(r"\w[‚“”„•«»°§€£¥©®™±·½]\w|[£¥][^\W\d]", text)
