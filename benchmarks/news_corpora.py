"""Write three corpora of news: ``python -m benchmarks.news_corpora DATA FOLDER``.

The science news is for tuning. Nothing is trained or tuned on the other two. Each story becomes a Markdown file.
``DATA/nltk`` is the ``corpora`` folder of NLTK's data.
"""

import random
import re
import sys
from collections.abc import Iterator
from pathlib import Path

_SHORTEST_RURAL, _SHORTEST_SCIENCE, _SHORTEST_WIRE, _WIRE_WORDS = 41, 81, 150, 280_000
_OF_ONE_FIRM = {"earn", "acq"}


def abc_news(file: Path, shortest: int) -> Iterator[tuple[str, list[str]]]:
    """Yield each story's name, and its headline and paragraphs."""
    stories = re.split(r"\n\s*\n", file.read_text("latin1"))
    for number, story in enumerate(each for each in stories if len(each.split()) >= shortest):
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
    corpora = {
        "rural-news": abc_news(data / "nltk/abc/rural.txt", _SHORTEST_RURAL),
        "science-news": abc_news(data / "nltk/abc/science.txt", _SHORTEST_SCIENCE),
        "commodity-news": commodity_news(data / "nltk"),
    }
    for corpus, stories in corpora.items():
        (folder / corpus).mkdir(parents=True, exist_ok=True)
        for name, paragraphs in stories:
            (folder / corpus / f"{name}.md").write_text("# " + "\n\n".join(paragraphs) + "\n", "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
