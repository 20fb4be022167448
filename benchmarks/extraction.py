"""Precision, recall and sign of the offline extractors, on sentences that the learned reader was not trained or tuned on.

Run as ``python -m benchmarks.extraction DATA_FOLDER``. The peer is a plain subject-verb-object rule over
the same spaCy pipeline. ``--speed`` instead times ingesting the Beige Book beside one bare spaCy process.

``--judge FILE`` prints each sentence of a file with its claims. Its judge should list each page's links
before it sees them.

One of the Polish sentences is also among the training ones, since replies repeat it, and under 40 Polish links
have a sign to get right. ``training.score`` scores the harder sets. On those, adding the rules'
claims to the learned reader's costs as much precision as it gains in recall and takes a second reading, so
``ingest`` does not do it.
"""

import argparse
import tempfile
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import get_args

from benchmarks.measure import command, measured
from benchmarks.news import held_out_causes, held_out_denials, joins
from benchmarks.semeval import read_semeval
from benchmarks.signed_links import Link, match, read_signed_links
from correlator.extract.en.vocabulary import INFLUENCE_VERBS
from correlator.extract.extractor import Extractor, extract_claims
from correlator.extract.learned.reader import LearnedExtractor
from correlator.extract.prose import RuleExtractor
from correlator.extract.sentences import split_sentences
from correlator.language.models.pipelines import load_pipeline
from correlator.model.claims import Stance
from correlator.model.documents import Document
from correlator.readers.files import read_file
from correlator.readers.options import ReadOptions

Reader = Callable[..., list[list[Link]]]
_QUESTION = "How do oil prices affect hiring?"
SETS = ("signed-links", "semeval", "news")


def links_of(extractor: Extractor, texts: Sequence[str], language: str = "en") -> list[list[Link]]:
    links = []
    for found in extract_claims(extractor, [Document("", text=text, language=language) for text in texts]):
        names = {thing.key: thing.name for thing in found.objects}
        links.append(
            [
                claim._asdict() | {"source": names[claim.source], "target": names[claim.target]}
                for claim in found.claims
            ]
        )
    return links


def peer_links(texts: Sequence[str], language: str = "en") -> list[list[Link]]:
    """Link the subject of each of our verbs of influence to its object, and a passive's agent to its subject."""
    links = []
    for doc in load_pipeline(language).pipe(texts, disable=["ner"]):
        names = {chunk.root: chunk.text for chunk in doc.noun_chunks}
        links.append([])
        for verb in (token for token in doc if token.lemma_ in INFLUENCE_VERBS):
            roles = {child.dep_: child for child in verb.children}
            agent = next(roles["agent"].children, None) if "agent" in roles else None
            source, target = agent or roles.get("nsubj"), roles.get("dobj") or roles.get("nsubjpass")
            if source in names and target in names:
                sign = "-" if INFLUENCE_VERBS[verb.lemma_] == "down" else "+"
                links[-1].append(
                    {
                        "source": names[source],
                        "target": names[target],
                        "sign": sign,
                        "stance": "asserted",
                        "rule": "peer",
                    }
                )
    return links


READERS: dict[str, Reader] = {
    "learned": partial(links_of, LearnedExtractor()),
    "rules": partial(links_of, RuleExtractor()),
    "peer": peer_links,
}


def print_signed_links(title: str, sentences: list[dict], found: list[list[Link]]) -> None:
    counts, by_rule = Counter(), defaultdict(list)
    for sentence, claims in zip(sentences, found, strict=True):
        labels = sentence["links"]
        matched = match(claims, labels)
        required = {i: labels[j] for i, j in matched.items() if not labels[j]["optional"]}
        signed = [claims[i]["sign"] == label["sign"] for i, label in required.items() if label["sign"] != "?"]
        counts.update(claims=len(claims), matched=len(matched), found=len(required), signed=len(signed))
        counts.update(wanted=sum(not label["optional"] for label in labels), sign=sum(signed))
        for number, claim in enumerate(claims):
            by_rule[claim["rule"]].append(number in matched)
    print(
        f"{title}, {len(sentences)} sentences: precision {counts['matched'] / counts['claims']:.2f} of {counts['claims']}, "
        f"recall {counts['found'] / counts['wanted']:.2f} of {counts['wanted']}, "
        f"sign {counts['sign'] / counts['signed']:.2f} of {counts['signed']}"
    )
    for rule, right in sorted(by_rule.items(), key=lambda item: -len(item[1])) if len(by_rule) > 1 else ():
        print(f"  {rule}: {sum(right)} of {len(right)}")


def print_semeval(title: str, data: Path, read: Reader) -> None:
    """A link counts when it joins the two marked nominals, and is right when they are cause and effect."""
    sentences = read_semeval(data, held_out=True)
    right = proposed = 0
    for sentence, links in zip(sentences, read([sentence.text for sentence in sentences]), strict=True):
        causes = {sentence.cause_in(link["source"], link["target"]) for link in links} - {None}
        proposed += len(causes)
        right += sentence.cause in causes
    wanted = sum(sentence.cause is not None for sentence in sentences)
    print(
        f"SemEval Cause-Effect, {title}, {len(sentences)} sentences: precision {right / proposed:.2f}, "
        f"recall {right / wanted:.2f} of {wanted}, F1 {2 * right / (proposed + wanted):.3f}"
    )


def print_news(title: str, data: Path, read: Reader) -> None:
    for what, pairs, stances in (
        ("causes found", held_out_causes(data), get_args(Stance)),
        ("denials taken for assertions", held_out_denials(data), ("asserted", "hedged")),
    ):
        found = [
            any(link["stance"] in stances and joins(link, *pair) for link in links)
            for marked, links in zip(pairs.values(), read(list(pairs)), strict=True)
            for pair in marked
        ]
        print(f"news, {title}: {what}, {sum(found) / len(found):.3f} of {len(found)}")


def print_claims(file: Path) -> None:
    """Print every sentence of a file with its claims, to be judged."""
    for document in read_file(file, ReadOptions()).documents:
        (found,) = links_of(LearnedExtractor(), [document.text])
        for sentence in split_sentences(document.text, "en"):
            print(f"p. {bisect_right(document.page_starts, sentence.start)}: {sentence.text}")
            for link in found:
                if link["start"] + len(link["quote"]) == sentence.end:
                    print("    {source} -> {target} {sign} {stance} {confidence:.2f}".format(**link))


def print_speed(data: Path, store: str | None) -> None:
    """Ingest all of the Beige Book, vectors included. The bare process parses every tenth file, and its time is scaled up.

    The models are fetched and converted beforehand, since a user does that once.
    """
    with tempfile.TemporaryDirectory() as folder:
        command("ingest", str(min((data / "beige-book").iterdir())), "--store", folder)
        command("find", _QUESTION, "--store", folder)
    with tempfile.TemporaryDirectory() as folder, measured(store := store or folder) as cost:
        command("ingest", str(data / "beige-book"), "--store", store)
        command("find", _QUESTION, "--store", store)
    print(f"ingest and first answer, server included: {cost}")
    texts = [path.read_text("utf-8") for path in sorted((data / "beige-book").iterdir())]
    pipeline, sample = load_pipeline("en"), texts[::10]
    with measured() as bare:
        for _ in pipeline.pipe(sample, batch_size=4):
            pass
    bare.seconds *= sum(map(len, texts)) / sum(map(len, sample))
    print(f"one bare spaCy process: {bare}. Correlator takes {cost.seconds / bare.seconds:.2f} times as long")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--store", help="with --speed, a new folder in which to keep the store")
    parser.add_argument(
        "--judge", type=Path, help="print the sentences and claims of this file in the data folder"
    )
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--readers", nargs="+", choices=READERS, default=READERS)
    options = parser.parse_args()
    if options.speed:
        return print_speed(options.data, options.store)
    if options.judge:
        return print_claims(options.data / options.judge)
    for title in options.readers:
        read = READERS[title]
        for language in ("en", "pl")[: 1 if title == "peer" else 2] if "signed-links" in options.sets else ():
            sentences = read_signed_links(options.data, language, held_out=True)
            sentences += read_signed_links(options.data, language, held_out=False)
            found = read([sentence["text"] for sentence in sentences], language)
            print_signed_links(f"signed-links {language}, {title}", sentences, found)
        if "semeval" in options.sets:
            print_semeval(title, options.data, read)
        if "news" in options.sets:
            print_news(title, options.data, read)
    return None


if __name__ == "__main__":
    main()
