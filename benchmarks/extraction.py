"""Precision, recall and sign of the offline extractor on sentences that it was not tuned on.

Run as ``python -m benchmarks.extraction DATA_FOLDER``. The peer is a plain subject-verb-object rule over
the same spaCy pipeline. ``--speed`` instead times ingesting the Beige Book beside one bare spaCy process.
"""

import argparse
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from benchmarks.measure import command, measured
from benchmarks.semeval import read_semeval
from benchmarks.signed_links import Link, match, read_signed_links
from correlator.extract.en.vocabulary import INFLUENCE_VERBS
from correlator.extract.prose import extract
from correlator.language.models.pipelines import load_pipeline


def our_links(texts: Sequence[str], language: str) -> list[list[Link]]:
    links = []
    for found in extract(texts, language, [None] * len(texts)):
        names = {thing.key: thing.name for thing in found.objects}
        links.append(
            [
                {"source": names[c.source], "target": names[c.target], "sign": c.sign, "rule": c.rule}
                for c in found.claims
            ]
        )
    return links


def peer_links(texts: Sequence[str]) -> list[list[Link]]:
    """Link the subject of each of our verbs of influence to its object, and a passive's agent to its subject."""
    links = []
    for doc in load_pipeline("en").pipe(texts, disable=["ner"]):
        names = {chunk.root: chunk.text for chunk in doc.noun_chunks}
        links.append([])
        for verb in (token for token in doc if token.lemma_ in INFLUENCE_VERBS):
            roles = {child.dep_: child for child in verb.children}
            agent = next(roles["agent"].children, None) if "agent" in roles else None
            source, target = agent or roles.get("nsubj"), roles.get("dobj") or roles.get("nsubjpass")
            if source in names and target in names:
                sign = "-" if INFLUENCE_VERBS[verb.lemma_] == "down" else "+"
                links[-1].append(
                    {"source": names[source], "target": names[target], "sign": sign, "rule": "peer"}
                )
    return links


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


def print_semeval(data: Path) -> None:
    """A link counts when it joins the two marked nominals, and is right when they are cause and effect."""
    sentences = read_semeval(data, held_out=True)
    texts = [sentence.text for sentence in sentences]
    for title, found in (("Correlator", our_links(texts, "en")), ("peer", peer_links(texts))):
        right = proposed = 0
        for sentence, links in zip(sentences, found, strict=True):
            causes = {sentence.cause_in(link["source"], link["target"]) for link in links} - {None}
            proposed += len(causes)
            right += sentence.cause in causes
        wanted = sum(sentence.cause is not None for sentence in sentences)
        print(
            f"SemEval Cause-Effect, {title}, {len(sentences)} sentences: precision {right / proposed:.2f}, "
            f"recall {right / wanted:.2f} of {wanted}, F1 {2 * right / (proposed + wanted):.3f}"
        )


def print_speed(data: Path, store: str | None) -> None:
    """Ingest all of the Beige Book. The bare process parses every tenth file, and its time is scaled up."""
    with tempfile.TemporaryDirectory() as folder, measured(store := store or folder) as cost:
        command("ingest", str(data / "beige-book"), "--store", store)
        command("find", "How do oil prices affect hiring?", "--store", store)
    print(f"ingest and first answer, server included: {cost}")
    texts = [path.read_text("utf-8") for path in sorted((data / "beige-book").iterdir())]
    pipeline, sample = load_pipeline("en"), texts[::10]
    start = time.perf_counter()
    for _ in pipeline.pipe(sample, batch_size=4):
        pass
    scale = sum(map(len, texts)) / sum(map(len, sample))
    print(f"one bare spaCy process: {(time.perf_counter() - start) * scale:.0f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--speed", action="store_true")
    parser.add_argument("--store", help="with --speed, a new folder in which to keep the store")
    options = parser.parse_args()
    if options.speed:
        print_speed(options.data, options.store)
        return
    for language in ("en", "pl"):
        sentences = read_signed_links(options.data, language, held_out=True)
        texts = [sentence["text"] for sentence in sentences]
        print_signed_links(f"signed-links {language}, Correlator", sentences, our_links(texts, language))
        if language == "en":
            print_signed_links("signed-links en, peer", sentences, peer_links(texts))
    print_semeval(options.data)


if __name__ == "__main__":
    main()
