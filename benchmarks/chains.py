"""Print whole chains and the best-evidenced links with their quotes, for someone to read and judge.

Run as ``python -m benchmarks.chains DATA_FOLDER``. Whether a chain tells one story cannot be computed,
so this counts only the questions that get a chain.

To measure the grades, a judge is given each question's first path, and its three best chains and the single
links among its first three paths if they are graded. It sees their first quotes, and not their grades.
"""

import argparse
import tempfile
import tomllib
from collections import defaultdict
from pathlib import Path

from correlator import Correlator


def print_chains(kb: Correlator, questions: list[str]) -> None:
    """Print the top three chains of each question, with the first quote of each link."""
    answered = 0
    for question in questions:
        found = kb.find_correlations(question, top=3)
        answered += bool(found.paths)
        print(f"\n{question} [{found.status}]")
        for path in found.paths:
            print(f"  {' -> '.join(path.objects)} ({path.sign})")
            for link in path.links:
                first = link.evidence[0]
                print(
                    f"    {link.sign} x{link.witnesses} {first.date}: {' '.join((first.quote or '').split())}"
                )
    print(f"\n{answered} of {len(questions)} questions get a chain.")


def print_links(kb: Correlator, count: int) -> None:
    """Print the links stated in the most different sentences, each with its prevailing sign and one quote."""
    claims = defaultdict(list)
    for claim in kb.claims():
        if claim.stance in ("asserted", "hedged"):
            claims[claim.source, claim.target].append(claim)
    wordings = {pair: len({claim.quote for claim in found}) for pair, found in claims.items()}
    for pair in sorted(wordings, key=lambda pair: -wordings[pair])[:count]:
        signs = [claim.sign for claim in claims[pair]]
        sign = max("+-", key=signs.count) if signs.count("+") != signs.count("-") else "?"
        quote = next((claim.quote for claim in claims[pair] if claim.sign == sign), claims[pair][0].quote)
        print(f"{' -> '.join(pair)} ({sign}, {signs.count(sign)} of {len(signs)}): {' '.join(quote.split())}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--corpus", default="beige-book", help="the folder of DATA_FOLDER to read")
    parser.add_argument("--questions", default="reported", help="a list in chain_questions.toml")
    parser.add_argument("--store", help="a store that already holds the corpus")
    options = parser.parse_args()
    questions = tomllib.loads(Path(__file__).with_name("chain_questions.toml").read_text("utf-8"))
    with tempfile.TemporaryDirectory() as scratch, Correlator(options.store or scratch) as kb:
        if not options.store:
            kb.ingest(options.data / options.corpus)
        print_chains(kb, questions[options.questions])
        print_links(kb, 50)


if __name__ == "__main__":
    main()
