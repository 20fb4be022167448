"""What kind of question it is, by rules or by the LLM."""

import re
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from pydantic import BaseModel

from correlator.language.models.llm import Llm
from correlator.language.words.influence import influence_verbs
from correlator.language.words.languages import LANGUAGES
from correlator.language.words.stems import plain
from correlator.language.words.taxonomy import classify
from correlator.model.budget import Deadline
from correlator.model.claims import SteeringObject
from correlator.model.packs import QuestionType
from correlator.model.text import fold

_READ = 400
"""Characters. A question shows its kind early, and the cues take time in the square of its length."""
_PROMPT = (
    "Classify the user's question. definitional: what something is, or one fact about it. relational: how "
    "things influence, depend on or are tied to each other. procedural: how to do something. comparative: "
    "how two or more things differ, or which is more. Set influence if it asks about causes or effects."
)


@dataclass(frozen=True)
class Kind:
    """A question's type and domain, and whether it asks what steers what."""

    type: QuestionType
    influence: bool
    domain: str | None


class _Reply(BaseModel):
    type: QuestionType
    influence: bool


def classify_by_rules(question: str, language: str | None) -> Kind:
    """Return the kind of the first group of cues in ``cues.toml`` that the question holds.

    >>> classify_by_rules("Czym różni się cło od akcyzy?", "pl").type
    'comparative'
    """
    text, languages = (
        plain(fold(question[:_READ])),
        [language] if language in LANGUAGES else list(LANGUAGES),
    )
    matching = [kind for kind, cues in _cues() if any(cues[each].search(text) for each in languages)]
    domains = (classify(SteeringObject("", question[:_READ]), each).domain for each in languages)
    return Kind(
        matching[0].type if matching else "definitional",
        any(kind.influence for kind in matching),
        next((domain for domain in domains if domain != "other"), None),
    )


def classify_by_llm(llm: Llm, question: str, by_rules: Kind, deadline: Deadline) -> Kind:
    """Return the LLM's reading, or raise ``UnavailableError``. It is shown the question and nothing else."""
    reply = llm.parse(_PROMPT, question, _Reply, max_tokens=40, deadline=deadline)
    return replace(by_rules, type=reply.type, influence=reply.influence or by_rules.influence)


@cache
def _cues() -> list[tuple[Kind, dict[str, re.Pattern[str]]]]:
    groups = tomllib.loads(files(__package__).joinpath("cues.toml").read_text("utf-8"))["cues"]
    return [
        (
            Kind(group["type"], group.get("influence", False), None),
            {language: _compiled(group[language], language) for language in LANGUAGES},
        )
        for group in groups
    ]


def _compiled(cues: list[str], language: str) -> re.Pattern[str]:
    verbs = "|".join(_forms(plain(verb)) for verb in influence_verbs(language, "up", "down", "causes"))
    return re.compile(rf"\b(?:{'|'.join(cues)})".replace("VERB", rf"(?:{verbs})\b"))


def _forms(verb: str) -> str:
    """Return a pattern for a listed verb in any tense. A listed beginning is kept from its verbal noun."""
    if verb.endswith("*"):
        return rf"{verb[:-1]}(?!\w*(?:eni|ani|k))\w*"
    first, space, rest = verb.partition(" ")
    return f"{first.removesuffix('e')}(?:e|e?s|ed|ing)?{space}{rest}"
