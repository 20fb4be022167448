"""SemEval-2010 Task 8 (Hendrickx et al., CC BY 3.0). Even ids are for tuning and odd ids are held out."""

import re
from dataclasses import dataclass
from pathlib import Path

from benchmarks.signed_links import shared, words

_RECORD = re.compile(r'^(\d+)\t"(.*)"\s*\n(\S+)', re.MULTILINE)
_MARKED = re.compile(r"<e\d>(.*?)</e\d>")


@dataclass(frozen=True)
class MarkedSentence:
    text: str
    nominals: tuple[str, str]
    cause: int | None
    """Which of the two nominals causes the other, if either does."""

    def cause_in(self, source: str, target: str) -> int | None:
        """Return which nominal a link takes as the cause, or None if it does not join the two."""
        heads = [words(nominal)[-1:] for nominal in self.nominals]
        for cause in (0, 1):
            if shared(words(source), heads[cause]) and shared(words(target), heads[1 - cause]):
                return cause
        return None


def read_semeval(data: Path, *, held_out: bool) -> list[MarkedSentence]:
    """Return one half of the sentences."""
    causes = {"Cause-Effect(e1,e2)": 0, "Cause-Effect(e2,e1)": 1}
    return [
        MarkedSentence(_MARKED.sub(r"\1", text), tuple(_MARKED.findall(text)), causes.get(label))
        for number, text, label in _RECORD.findall((data / "semeval2010" / "train.txt").read_text("utf-8"))
        if int(number) % 2 == held_out
    ]
