"""RIS, which reference managers and bibliographic databases export: a document for each abstract.

PubMed exports a near relative, with longer tags and no end to a reference.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from pathlib import Path

from correlator.model.documents import FileContents, SkippedRow
from correlator.model.errors import CorrelatorError
from correlator.readers.decoding import decode
from correlator.readers.options import ReadOptions
from correlator.readers.records import Record, read_records

Entry = dict[str, list[str]]

_TAGGED = re.compile(r"(?:\x1b\[[\d;]*m)?([A-Z][A-Z0-9])\s{1,3}[-–—](?:\s|$)(.*)")
_PUBMED_TAGGED = re.compile(r"(?:\x1b\[[\d;]*m)?(?=.{4}[-–—])([A-Z]{2,4})\s*[-–—](?:\s|$)(.*)")
_PUBMED_START = re.compile(r"\s*PMID- \d+\s*\n[A-Z][A-Z ]{3}- ")
_RIS_START = re.compile(r"^TY {1,3}- +[A-Z]{3,7} *\r?\n[A-Z][A-Z0-9] {1,3}-", re.MULTILINE)
_LONGEST_PREAMBLE = 300
_PUBMED_DOI = " [doi]"
_SLASHED_DATE = re.compile(r"(\d{4})(?:/(\d{0,2})(?:/(\d{0,2})(?:/.*)?)?)?")
_WORDED_DATE = re.compile(r"\d{4} (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\b(?: \d\d?\b)?")
_YEAR = re.compile(r"\b\d{4}\b")
_LISTS = {"authors": ("AU", "A1"), "keywords": ("KW", "OT", "MH")}
_SINGLE = {"title": ("TI", "T1"), "journal": ("JF", "JO", "T2", "JA", "JT"), "doi": ("DO",), "url": ("UR",)}


def holds_references(text: str) -> bool:
    """Whether a text is such an export. EndNote, Web of Science and PubMed name theirs .txt."""
    return bool(_PUBMED_START.match(text) or _RIS_START.search(text, 0, _LONGEST_PREAMBLE))


def read_ris(path: Path, options: ReadOptions) -> FileContents:
    """Read each reference that has an abstract. It is named by the file and the reference's number."""
    text, warnings = decode(path.read_bytes(), options.encoding)
    records: list[Record] = []
    skipped: list[SkippedRow] = []
    for number, entry in enumerate(_entries(text), 1):
        if abstract := unescape("\n\n".join(_first(entry, "AB", "N2"))):
            record = {key: values[0] for key, tags in _SINGLE.items() if (values := _first(entry, *tags))}
            lists = {key: values for key, tags in _LISTS.items() if (values := _first(entry, *tags))}
            for each in _first(entry, "AID"):
                if each.endswith(_PUBMED_DOI):
                    record["doi"] = each.removesuffix(_PUBMED_DOI)
            records.append((number, {"text": abstract, "date": _date(entry), **record, **lists}))
        else:
            skipped.append(SkippedRow(number, "it has no abstract"))
    if not records:
        raise CorrelatorError(
            "None of its references has an abstract. Export them again with their abstracts."
            if skipped
            else 'It holds no reference, which starts with "TY  - ". Export it again as RIS.'
        )
    reading = read_records(path.name, records, options, "RIS abstracts", skipped)
    return replace(reading, warnings=[*warnings, *reading.warnings])


def _entries(text: str) -> Iterator[Entry]:
    """A reference ends at ER or, where that was lost, at the next one's start."""
    entry: dict[str, list[list[str]]] = {}
    lines: list[str] = []
    tagged = _PUBMED_TAGGED if _PUBMED_START.match(text) else _TAGGED
    for line in (*text.split("\n"), "ER  -"):
        if not (found := tagged.fullmatch(line := line.strip().lstrip("\ufeff"))):
            lines.append(line)
            continue
        if found[1] in ("TY", "PMID", "ER") and entry:
            yield {
                tag: [" ".join(" ".join(each).split()) for each in values] for tag, values in entry.items()
            }
            entry = {}
        lines = [found[2]]
        if found[1] != "ER":
            entry.setdefault(found[1], []).append(lines)


def _first(entry: Entry, *tags: str) -> list[str]:
    return next((values for tag in tags if (values := list(filter(None, entry.get(tag, ()))))), [])


def _date(entry: Entry) -> str | None:
    """Return the fullest date. Some databases put only a month, or the day of their export, under DA."""
    written = [value for tag in ("PY", "Y1", "DA", "DP") for value in _first(entry, tag)[:1]]
    year = next((found[0] for value in written if (found := _YEAR.search(value))), None)
    slashed = (_SLASHED_DATE.fullmatch(value.replace("-", "/")) for value in written)
    dates = [
        "-".join(part for part in found.groups("") if part.strip("0"))
        for found in slashed
        if found and found[1] == year
    ]
    if dates:
        return max(dates, key=len)
    return next((found[0] for value in written[:1] if (found := _WORDED_DATE.match(value))), year)
