"""How many sentences come out of PDFs whole, beside pdfminer.six, and how many claims quote a fragment.

Run as ``uv run --with typst --with pdfminer.six python -m benchmarks.whole_sentences DATA_FOLDER``.
Real prose is typeset in several layouts, so that the right sentences are known. ``--typesetters`` may also name
pdflatex and libreoffice, if they are installed. ``--pdfs FOLDER`` counts the fragments in any PDFs instead.

There, a fragment is a quote without a capital at its start or a stop at its end. pdfminer.six's text goes
through the same mending and splitting as ours. The reader was developed on Typst's five layouts with other
prose, and on the PDFs of ``files/``.
"""

import argparse
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

from benchmarks.typesetters import LAYOUTS, Paragraph
from correlator import Correlator
from correlator.extract.sentences import split_sentences
from correlator.readers.files import read_file
from correlator.readers.options import ReadOptions


def paragraphs(folder: Path, random: Random, count: int) -> list[list[str]]:
    """Return paragraphs of a corpus, as lists of plain sentences."""
    found = []
    for path in random.sample(sorted(folder.iterdir()), 30):
        sentences = [each.text for each in split_sentences(path.read_text("utf-8"), "en")]
        plain = [each for each in sentences if re.fullmatch(r"[A-Z][\w ,;()%$'-]{40,300}[a-z]{3}\.", each)]
        found += [plain[at : at + random.randint(2, 5)] for at in range(0, len(plain), 5)]
    return random.sample(found, count)


def report(prose: list[list[str]], random: Random) -> list[Paragraph]:
    """Make every other paragraph, or its start, a footnote to the one before."""
    return [
        Paragraph(
            prose[number],
            prose[number + 1][: random.choice((0, 1, 2, 4))],
            None if number % 14 else f"Part {number + 1} of the Outlook",
            follows_figure=number % 18 == 6,
        )
        for number in range(0, len(prose) - 1, 2)
    ]


def text_of(path: Path, reader: str) -> str:
    if reader == "pdfminer.six":
        from pdfminer.high_level import extract_text

        return re.sub("\xad\n+", "", extract_text(path))
    return read_file(path, ReadOptions()).documents[0].text


def letters(sentence: str) -> str:
    """A note's own number and a word's hyphens are no errors."""
    return re.sub(r"^\d+|\W", "", sentence.replace("ﬁ", "fi").replace("ﬂ", "fl"))


def compare(path: Path, written: list[Paragraph]) -> None:
    truth = {
        "body": [sentence for each in written for sentence in each.sentences],
        "notes": [sentence for each in written for sentence in each.note],
    }
    for reader in ("correlator", "pdfminer.six"):
        start = time.process_time()
        text = text_of(path, reader)
        seconds = time.process_time() - start
        read = {letters(each.text) for each in split_sentences(text, "en")}
        shares = (
            f"{part} {sum(letters(s) in read for s in right)}/{len(right)}" for part, right in truth.items()
        )
        print(f"{path.stem:34} {reader:13} whole: {', '.join(shares)}; {seconds:.2f} CPU s", flush=True)


def count_fragments(paths: list[Path], is_whole: Callable[[str], object]) -> None:
    with tempfile.TemporaryDirectory() as folder, Correlator(Path(folder, "store")) as kb:
        kb.ingest(*paths)
        claims = kb.claims()
    cut = [
        f"{each.document}, {each.confidence:.2f}: {each.quote}"
        for each in claims
        if not is_whole(each.quote or "")
    ]
    print(f"{len(cut)} of {len(claims)} claims quote a fragment", *cut, sep="\n  ")


def looks_whole(quote: str) -> bool:
    """Where the right sentences are not known: whether a quote opens with a capital or a figure and ends with a stop."""
    return bool(re.fullmatch(r"[“\"(]?[A-Z\d].*[.!?][”\")]*", quote, re.DOTALL))


def typeset(corpus: Path, seed: int, typesetters: list[str], folder: Path) -> None:
    paths, right = [], set()
    for typesetter in typesetters:
        for name, write in LAYOUTS[typesetter].items():
            random = Random(f"{seed} {name}")
            written = report(paragraphs(corpus, random, 160), random)
            write(path := folder / f"{typesetter}, {name}.pdf", written)
            compare(path, written)
            paths.append(path)
            right |= {letters(sentence) for each in written for sentence in (*each.sentences, *each.note)}
    count_fragments(
        paths, lambda quote: {letters(each.text) for each in split_sentences(quote, "en")} <= right
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--corpus", default="fomc-minutes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--typesetters", nargs="+", choices=list(LAYOUTS), default=["typst"])
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the typeset files")
    parser.add_argument("--pdfs", type=Path)
    given = parser.parse_args()
    if given.pdfs:
        count_fragments(sorted(given.pdfs.glob("*.pdf")), looks_whole)
    elif given.data:
        with tempfile.TemporaryDirectory() as folder:
            typeset(given.data / given.corpus, given.seed, given.typesetters, given.keep or Path(folder))
    else:
        parser.error("Give the data folder, or --pdfs.")


if __name__ == "__main__":
    main()
