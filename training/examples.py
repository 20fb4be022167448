"""Gather every labelled sentence: ``python -m training.examples LANGUAGE DATA FOLDER`` writes train.jsonl and tune.jsonl.

A link is ``[start, end, move, start, end, move, stance]``: its source, then its target, in the letters of README.md.
"""

import csv
import json
import random
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from training.composing import composed, turned

HERE = Path(__file__).parent
TUNING = ("en19", "en30", "en31", "en32", "en133", "en153", "en154", "pl10", "pl20")
TESTING = ("pl90",)
"""These are for ``score.py`` alone."""
TUNING_WRITTEN = ("en26",)
POLICY_CORPUS = "crs-reports"
"""Whole pages of every third report are judged, so only ``labels/``, which avoids those, may quote it."""
_MARKDOWN = re.compile(r"\[([^\]]*)\]\((?:[^()]|\([^()]*\))*\)")
_MOVES = {"up": "u", "down": "d", "?": "?"}
_STANCES = {"asserted": "a", "hedged": "h", "denied": "n", "intended": "i"}


def located(
    text: str, source: str, source_move: str, target: str, target_move: str, stance: str
) -> list | None:
    """Return a link whose ends are given as words. Where they stand more than once, the nearest two are meant."""

    def places(phrase: str) -> list[tuple[int, int]]:
        return [m.span() for m in re.finditer(rf"(?<!\w){re.escape(phrase)}(?!\w)", text, re.IGNORECASE)]

    pairs = [(a, b) for a in places(source) for b in places(target) if a[1] <= b[0] or b[1] <= a[0]]
    if not (
        pairs
        and source
        and target
        and {source_move, target_move} <= set("ud?")
        and re.fullmatch(r"[ahni]\??", stance)
    ):
        return None
    a, b = min(pairs, key=lambda pair: max(pair[0][0] - pair[1][1], pair[1][0] - pair[0][1]))
    return [*a, source_move, *b, target_move, stance]


def as_label(text: str, link: list) -> dict:
    """Return a link as ``benchmarks.signed_links`` has them. A doubtful one need not be found."""
    start, end, move, other_start, other_end, other_move, stance = link
    return {
        "source": text[start:end],
        "target": text[other_start:other_end],
        "sign": "?" if "?" in (move, other_move) else "+" if move == other_move else "-",
        "stance": next(name for name, letter in _STANCES.items() if letter == stance[0]),
        "optional": stance.endswith("?"),
    }


def _rows(file: Path) -> list[dict]:
    return [json.loads(line) for line in file.read_text("utf-8").split("\n") if line]


def link_training(data: Path) -> Iterator[dict]:
    for language in ("en", "pl"):
        for row in _rows(data / "link-training" / f"{language}.jsonl"):
            if row["corpus"] == POLICY_CORPUS:
                continue
            links = [
                located(
                    row["text"],
                    *(
                        part
                        for end in ("source", "target")
                        for part in (link[end], _MOVES[link[f"{end}_move"]])
                    ),
                    _STANCES[link["stance"]] + "?" * (link["optional"] and link["stance"] != "intended"),
                )
                for link in row["links"]
            ]
            yield {"set": language, "text": row["text"], "links": [link for link in links if link]}


@cache
def _texts(file: Path) -> list[str]:
    if file.suffix == ".jsonl":
        return [re.sub(r"</?e\d+>", "", row["text"]) for row in _rows(file)]
    if file.suffix == ".csv":
        with file.open(encoding="utf-8-sig", newline="") as table:
            return [row["text"] for row in csv.DictReader(table)]
    return [file.read_text("utf-8", errors="replace")]


def by_offsets(data: Path, file: Path) -> Iterator[dict]:
    """Yield the sentences whose labels are kept here, and whose text is in the data."""
    for row in _rows(file):
        text = _texts(data / row["file"])[row["record"] or 0][row["start"] : row["end"]]
        if is_policy := row["file"].startswith(POLICY_CORPUS):
            text = re.sub(r"[*_]", "", _MARKDOWN.sub(r"\1", text))
        found = {"set": file.stem.rstrip("0123456789"), "text": " ".join(text.split()), "links": row["links"]}
        yield found | {"weight": 2.2} if is_policy else found  # Few, and unlike all the rest.


def written(file: Path) -> Iterator[dict]:
    """Yield the sentences of a file in which each is followed by its links, indented."""
    for text, lines in re.findall(
        r"^([^\s#].*)\n((?:[ \t]+\S.*\n)*)", file.read_text("utf-8") + "\n", re.MULTILINE
    ):
        fields = [[field.strip() for field in line.split("|")] for line in lines.splitlines()]
        links = [located(text, *each) if len(each) == 5 else None for each in fields]
        if all(links):
            yield {"set": f"written-{file.stem[:2]}", "text": text.rstrip(), "links": links, "weight": 1.15}


def semeval(data: Path) -> Iterator[dict]:
    """Yield the even ids: causes as links, and the other relations as pairs with no link. Odd ids are held out."""
    records = re.findall(
        r'^(\d+)\t"(.*)"\s*\n(\S+)', (data / "semeval2010/train.txt").read_text("utf-8"), re.MULTILINE
    )
    for number, marked, label in records:
        causal = label.startswith("Cause")
        if int(number) % 2:
            continue
        parts = re.split(r"</?e\d>", marked)
        ends = [len("".join(parts[:n])) for n in range(1, 5)]
        source, target = (ends[2:], ends[:2]) if label.endswith("(e2,e1)") else (ends[:2], ends[2:])
        links = [[*source, None, *target, None, "a"]] if causal else []
        yield {
            "set": "semeval",
            "text": "".join(parts),
            "links": links,
            "only": [source, target],
            "weight": 1.4 if causal else 0.8,
        }


def _unseen(rows: list[dict], held_out: list[dict]) -> list[dict]:
    """Return the rows that hold no held-out sentence. Reports repeat themselves, so offsets do not tell."""
    texts = {" ".join(row["text"].split()) for row in held_out}
    return [row for row in rows if not any(text in row["text"] for text in texts)]


def set_aside(data: Path, names: Iterable[str]) -> list[dict]:
    return [row for name in names for row in by_offsets(data, HERE / "labels" / f"{name}.jsonl")]


def main(language: str, data: Path, folder: Path, seed: int = 0) -> None:
    train, tune, test = (
        [*link_training(data), *semeval(data)],
        set_aside(data, TUNING),
        set_aside(data, TESTING),
    )
    for file in sorted(HERE.glob("labels/*.jsonl")):
        if file.stem not in (*TUNING, *TESTING):
            train.extend(by_offsets(data, file))
    for file in sorted(HERE.glob("written/*.txt")):
        (tune if file.stem in TUNING_WRITTEN else train).extend(written(file))
    train = _unseen(
        train, [*tune, *test, *(row for file in data.glob("signed-links/*.jsonl") for row in _rows(file))]
    )
    if language == "en":  # The Polish network is multilingual, and learns from English too.
        train = [row for row in train if row["set"] not in ("pl", "written-pl")]
    # Polish has a quarter as many sentences as English, so each is shown more often.
    train = [row | {"weight": 1.3} if row["set"] == "pl" else row for row in train]
    chance = random.Random(seed)
    # Each sentence has its own chance, so that adding labels during a run leaves the others' opposites alone.
    short = [(row, random.Random(f"{seed}{row['text']}")) for row in train if len(row["text"]) < 220]
    train += [
        *(
            new
            for row, own in short
            if (row["set"] == "pl" or own.random() < 0.3) and (new := turned(row, own))
        ),
        *composed("en", 700, chance),
        *composed("pl", 400 * (language == "pl"), chance),
    ]
    for name, rows in (("train", train), ("tune", tune)):
        scratch = folder / f"{name}.new"
        scratch.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
        scratch.replace(folder / f"{name}.jsonl")
        print(f"{name}: {len(rows)} sentences, {sum(len(row['links']) for row in rows)} links")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]), *map(int, sys.argv[4:]))
