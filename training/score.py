"""Score the shipped readers on the labels that no network learns from: ``python -m training.score DATA``. Needs no torch."""

import sys
from pathlib import Path

from benchmarks.extraction import READERS, print_signed_links
from training.examples import TESTING, TUNING, set_aside

SETS = {
    "Polish, held out": ("pl", TESTING),
    "Polish, for tuning": ("pl", [name for name in TUNING if name.startswith("pl")]),
    "English, for tuning": ("en", [name for name in TUNING if name.startswith("en")]),
}


def label(text: str, link: list) -> dict:
    """Return a link as the benchmark has them. An aim, like a doubtful link, need not be found."""
    start, end, move, other_start, other_end, other_move, stance = link
    return {
        "source": text[start:end],
        "target": text[other_start:other_end],
        "sign": "?" if "?" in (move, other_move) else "+" if move == other_move else "-",
        "optional": stance.endswith("?") or stance == "i",
    }


def main(data: Path) -> None:
    for title, (language, names) in SETS.items():
        rows = set_aside(data, names)
        labelled = [{"links": [label(row["text"], link) for link in row["links"]]} for row in rows]
        for reader in ("learned", "rules"):
            found = READERS[reader]([row["text"] for row in rows], language)
            print_signed_links(f"{title}, {reader}", labelled, found)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
