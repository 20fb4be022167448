"""How many sentences come out of PDFs whole, beside pdfminer.six, and how many claims quote a fragment.

Run as ``uv run --with typst --with pdfminer.six python -m benchmarks.whole_sentences DATA_FOLDER``.
Real prose is typeset in several layouts, so that the right sentences are known.
"""

import argparse
import json
import re
import tempfile
import time
from pathlib import Path
from random import Random

from correlator import Correlator
from correlator.extract.sentences import split_sentences
from correlator.readers.files import read_file
from correlator.readers.options import ReadOptions

FURNITURE = '#set page(numbering: "1", header: [Regional Outlook #h(1fr) Chapter 2])\n'
JOURNAL = "#set page(columns: 2)\n#set par(justify: true, first-line-indent: 1em, spacing: 0.65em)\n"
LAYOUTS = {
    "one column": "",
    "two columns": JOURNAL,
    "three columns, landscape": "#set page(columns: 3, flipped: true)\n",
    "watermark": JOURNAL + "#set page(background: rotate(-40deg, text(70pt, fill: luma(220))[DRAFT COPY]))\n",
    "numbered, double-spaced": '#set par.line(numbering: "1")\n#set par(leading: 1.4em, spacing: 2.4em)\n',
}


def paragraphs(folder: Path, random: Random, count: int) -> list[list[str]]:
    """Return paragraphs of a corpus, as lists of plain sentences."""
    found = []
    for path in random.sample(sorted(folder.iterdir()), 30):
        sentences = [each.text for each in split_sentences(path.read_text("utf-8"), "en")]
        plain = [each for each in sentences if re.fullmatch(r"[A-Z][\w ,;()%$'-]{40,300}[a-z]{3}\.", each)]
        found += [plain[at : at + random.randint(2, 5)] for at in range(0, len(plain), 5)]
    return random.sample(found, count)


def typeset(path: Path, layout: str, prose: list[list[str]], random: Random) -> dict[str, list[str]]:
    """Write a PDF with headings, footnotes and floating figures. Return its sentences, in the body and the notes."""
    import typst

    def written(text: str) -> str:
        return f"#{json.dumps(text, ensure_ascii=False)}"

    source, truth = [FURNITURE, layout], {"body": [], "notes": []}
    for number in range(0, len(prose) - 1, 2):
        body, note = prose[number], prose[number + 1][: random.choice((0, 1, 2, 4))]
        mark = f"#footnote[{written(' '.join(note))}]" if note else ""
        if number % 14 == 0:
            source.append(f"= Part {number + 1} of the Outlook\n")
        if number % 18 == 6:
            chart = "rect(width: 90%, height: 3cm)[index level \\ 2019 2020 2021]"
            source.append(f"#figure({chart}, placement: auto, caption: [Output and prices by region])\n")
        source.append(f"{written(body[0])}{mark} {written(' '.join(body[1:]))}\n\n")
        truth["body"] += body
        truth["notes"] += note
    path.with_suffix(".typ").write_text("".join(source), "utf-8")
    typst.compile(str(path.with_suffix(".typ")), output=str(path))
    return truth


def text_of(path: Path, reader: str) -> str:
    if reader == "pdfminer.six":
        from pdfminer.high_level import extract_text

        return re.sub("\xad\n+", "", extract_text(path))
    return read_file(path, ReadOptions()).documents[0].text


def letters(sentence: str) -> str:
    """A note's own number and a word's hyphens are no errors."""
    return re.sub(r"^\d+|\W", "", sentence.replace("ﬁ", "fi").replace("ﬂ", "fl"))


def compare(corpus: Path, seed: int) -> None:
    for name, layout in LAYOUTS.items():
        random = Random(f"{seed} {name}")
        with tempfile.TemporaryDirectory() as folder:
            truth = typeset(path := Path(folder, "a.pdf"), layout, paragraphs(corpus, random, 160), random)
            for reader in ("correlator", "pdfminer.six"):
                start = time.process_time()
                text = text_of(path, reader)
                seconds = time.process_time() - start
                read = {letters(each.text) for each in split_sentences(text, "en")}
                shares = (
                    f"{part} {sum(letters(s) in read for s in right)}/{len(right)}"
                    for part, right in truth.items()
                )
                print(f"{name:26} {reader:13} whole: {', '.join(shares)}; {seconds:.2f} CPU s")


def count_fragments(files: Path) -> None:
    """A quote counts as a fragment unless it opens with a capital or a figure and ends with a stop."""
    with tempfile.TemporaryDirectory() as folder, Correlator(Path(folder, "store")) as kb:
        kb.ingest(*sorted(files.glob("*.pdf")))
        quotes = [claim.quote or "" for claim in kb.claims()]
    cut = [each for each in quotes if not re.fullmatch(r"[“\"(]?[A-Z\d].*[.!?][”\")]*", each, re.DOTALL)]
    print(f"{len(cut)} of {len(quotes)} claims quote a fragment", *cut, sep="\n  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--corpus", default="fomc-minutes")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    compare(arguments.data / arguments.corpus, arguments.seed)
    count_fragments(arguments.data / "files")


if __name__ == "__main__":
    main()
