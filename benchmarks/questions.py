"""How many analysts' questions `find` answers, judged by what its chains cite.

    python -m benchmarks.questions STORE QUESTIONS.jsonl... [--ends] [--errors]

STORE holds each question's corpus as a collection. A question has `collection`, `question` and `kind` (link, chain,
drivers, effects or trap), and `needs`: for each step or driver, the regular expressions that one quote must match.
It may have a `sign`, and `since`, `until` and `documents`, outside which no quote counts. `--ends` asks by its
`source`, `target` and `place` in place of its wording, which leaves the reader of questions out.
"""

import json
import re
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from correlator import Correlator, CorrelatorError
from correlator.language.words.places import place_scope
from correlator.model.patterns import Condition, Pattern
from correlator.pattern.syntax import print_pattern

OPEN = ("drivers", "effects")


def read_questions(files: Iterable[str]) -> list[dict]:
    return [json.loads(line) for file in files for line in Path(file).read_text("utf-8").splitlines()]


def ask(store: Correlator, question: dict, by_ends: bool):
    kb = store.collection(question["collection"])
    if not by_ends:
        return kb.find_correlations(question["question"])
    source, target = (
        (Condition("about", (end,)),) if end else () for end in (question["source"], question["target"])
    )
    scope = {"since": question.get("since"), "as_of": question.get("until")}
    with suppress(CorrelatorError):
        scope["place"] = place_scope(question.get("place")) and question["place"]
    return kb.find_correlations(print_pattern(Pattern(source=source, target=target)), **scope)


def needs_met(question: dict, quote: str, date, document: str) -> set[int] | None:
    """Return which needs a quote meets, or None if it is of another time or place."""
    if date and not (question.get("since") or "") <= date.isoformat() <= (question.get("until") or "9999"):
        return None
    if not re.search(question.get("documents") or "", document):
        return None
    text, needs = " ".join(quote.split()), enumerate(question.get("needs") or ())
    return {at for at, need in needs if all(re.search(word, text, re.IGNORECASE) for word in need["words"])}


def _cited(question: dict, path) -> list[set[int]]:
    quotes = (each for link in path.links for each in link.evidence)
    met = (needs_met(question, each.quote or "", each.date, each.document) for each in quotes)
    return [each for each in met if each is not None]


def failure(question: dict, found) -> str | None:
    """Return what is wrong with an answer."""
    if question["kind"] == "trap":
        return "a graded chain" if any(path.grade != "tentative" for path in found.paths) else None
    if not found.paths:
        return "false gap"
    if not _cited(question, found.paths[0]):
        return "another time or place"
    needs, met = len(question["needs"]), [set().union(*_cited(question, path)) for path in found.paths]
    if question["kind"] in OPEN:
        return None if len(set().union(*met)) >= needs / 2 else "under half are cited"
    right = next((path for path, own in zip(found.paths[:3], met, strict=False) if len(own) == needs), None)
    if right is None:
        return "not cited"
    return "wrong sign" if question.get("sign") not in (None, right.effect) else None


def main() -> None:
    location, *files = (each for each in sys.argv[1:] if not each.startswith("--"))
    outcomes, seconds = defaultdict(list), []
    with Correlator(location) as store:
        for question in read_questions(files):
            started = time.process_time()
            found = ask(store, question, "--ends" in sys.argv)
            seconds.append(time.process_time() - started)
            wrong = failure(question, found)
            outcomes[question["kind"]].append(not wrong)
            if question["kind"] != "trap":
                outcomes["answered"].append(not wrong)
                outcomes[f"answered in {question['collection']}"].append(not wrong)
                outcomes["false gaps"].append(wrong == "false gap")
                outcomes["with a graded path"].append(any(path.grade != "tentative" for path in found.paths))
            if wrong and "--errors" in sys.argv:
                best = " -> ".join(found.paths[0].objects) if found.paths else found.status
                print(f"{question['kind']}, {wrong}: {question['question']}\n    {found.pattern}: {best}")
    for name, each in sorted(outcomes.items()):
        print(f"{name}: {sum(each)} of {len(each)}, {statistics.mean(each):.0%}")
    print(f"median processor time, without the server's: {1000 * statistics.median(seconds):.0f} ms")


if __name__ == "__main__":
    main()
