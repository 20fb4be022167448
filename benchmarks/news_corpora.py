"""Write the two news corpora that nothing is trained or tuned on: ``python -m benchmarks.news_corpora DATA FOLDER``.

Each story becomes a Markdown file. ``DATA/nltk`` is the ``corpora`` folder of NLTK's data.
"""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

_SHORTEST_RURAL, _SHORTEST_WIRE, _WIRE_WORDS = 41, 150, 280_000
_OF_ONE_FIRM = {"earn", "acq"}


def rural_news(corpora: Path) -> Iterator[tuple[str, list[str]]]:
    """Yield each story's name, and its headline and paragraphs."""
    stories = re.split(r"\n\s*\n", (corpora / "abc/rural.txt").read_text("latin1"))
    for number, story in enumerate(each for each in stories if len(each.split()) >= _SHORTEST_RURAL):
        yield f"{number:04}", story.strip().split("\n")


def commodity_news(corpora: Path) -> Iterator[tuple[str, list[str]]]:
    """Likewise, for a random sample of the longer stories on markets and economies."""
    listed = map(str.split, (corpora / "reuters/cats.txt").read_text("latin1").splitlines())
    files = [corpora / "reuters" / name for name, *topics in listed if _OF_ONE_FIRM.isdisjoint(topics)]
    random.Random(0).shuffle(files)
    words = 0
    for file in files:
        story = file.read_text("latin1").replace("&lt;", "<")
        if (length := len(story.split())) < _SHORTEST_WIRE:
            continue
        headline, _, body = story.partition("\n")
        yield file.name, [headline, *(" ".join(each.split()) for each in re.split(r"\n {5,}", body))]
        if (words := words + length) > _WIRE_WORDS:
            return


def main(data: Path, folder: Path) -> None:
    for corpus, stories in (("rural-news", rural_news), ("commodity-news", commodity_news)):
        (folder / corpus).mkdir(parents=True, exist_ok=True)
        for name, paragraphs in stories(data / "nltk"):
            (folder / corpus / f"{name}.md").write_text("# " + "\n\n".join(paragraphs) + "\n", "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
