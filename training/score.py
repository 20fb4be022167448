"""Score the shipped readers on the labels that no network learns from: ``python -m training.score DATA``. Needs no torch."""

import sys
from pathlib import Path

from benchmarks.extraction import READERS, print_signed_links
from training.examples import TESTING, TUNING, as_label, set_aside

SETS = {
    "Polish, held out": ("pl", TESTING),
    "Polish, for tuning": ("pl", [name for name in TUNING if name.startswith("pl")]),
    "English, for tuning": ("en", [name for name in TUNING if name.startswith("en")]),
}


def label(text: str, link: list) -> dict:
    """An aim makes no link, so it need not be found either."""
    found = as_label(text, link)
    return found | {"optional": found["optional"] or found["stance"] == "intended"}


def main(data: Path) -> None:
    for title, (language, names) in SETS.items():
        rows = set_aside(data, names)
        labelled = [{"links": [label(row["text"], link) for link in row["links"]]} for row in rows]
        for reader in ("learned", "rules"):
            found = READERS[reader]([row["text"] for row in rows], language)
            print_signed_links(f"{title}, {reader}", labelled, found)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
