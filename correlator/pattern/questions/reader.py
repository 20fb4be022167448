"""Reading a question without an LLM and without the store: the tagger's labels become its ends."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import cast

import numpy as np

from correlator.language.models.embedder import DEFAULT_NAME_EMBEDDER, load_name_embedder
from correlator.language.models.encoder import Encoder, load_encoder
from correlator.language.words.concepts import load_concepts
from correlator.language.words.detection import detect_language
from correlator.language.words.influence import influence_verbs
from correlator.language.words.languages import listed_language
from correlator.language.words.stems import split_words
from correlator.model.errors import UnavailableError
from correlator.pattern.questions.question import End, Kind, Question
from correlator.pattern.questions.setting import Span, read_setting
from correlator.pattern.questions.tagger import CLASSES, LABELS, Matrix, tag
from correlator.pattern.questions.tokens import Token, split_question, token_states

_MOST_TOKENS = 120
_RUN_COST, _OUTSIDE_COST = 1.5, 0.6
"""In log-probability. A stray word in an end does less harm than a missing one."""
_ROLES = {
    "between": ("AB", "V"),
    "drivers": ("B", "V"),
    "effects": ("A", "V"),
    "what_if": ("A", "B"),
    "comparison": ("", "AB"),
    "rivals": ("A", "B"),
    "responses": ("B", ""),
    "loop": ("", "AB"),
    "topic": ("A", ""),
    "other": ("", ""),
}
"""The ends that each kind must have, and those that it may."""
_NO_EDGE = re.compile("and|or|of|in|on|to|for|with|by|from|into|w|z|na|do|za|od|i|oraz")
"""Words with which no end begins or ends."""
_SMALL = re.compile(f"[Tt]he|an?|its?|th(?:is|at)|{_NO_EDGE.pattern}")
_NAMES_BOTH = re.compile(
    r"how (?:do|does|did) (?!(?:i|we|you|one|it|this|that) ).+ (?:affect|influence|impact) \w"
    r"|what(?:'s| is) the (?:effect|impact|influence) of .+ on \w|jaki jest wpływ .+ na \w",
    re.IGNORECASE,
)
"""The plainest question names both ends, even with a word that elsewhere asks for one: "which countries"."""
_SEVERAL_SOURCES = ("what_if", "rivals")
_DIRECTLY = re.compile(r"(?<!or )\b(?:directly|bezpo[sś]rednio)\b(?! or| lub| czy)", re.IGNORECASE)

Run = list[int]
"""The positions of neighbouring tokens that have one label."""


def read_question(text: str, *, with_model: bool = True) -> Question:
    """Return what a question in English or Polish asks.

    ``with_model`` lets it use the default name embedder, with which it reads unusual wordings better.

    >>> asked = read_question("What drove inflation in Poland in 2021-23?", with_model=False)
    >>> asked.kind, asked.targets[0].words, asked.places, asked.periods[0].label
    ('drivers', 'inflation', ('Poland',), '2021-23')
    """
    return _read(text, _encoder() if with_model else None)


def language_of_question(text: str) -> str:
    """Return the code of the language in which a question is read and answered."""
    return listed_language(detect_language(text)).code


def asks_directly(text: str) -> bool:
    """Whether a question is about single links only."""
    return bool(_DIRECTLY.search(text))


def _encoder() -> Encoder | None:
    try:
        is_default = load_name_embedder().name == DEFAULT_NAME_EMBEDDER
        return load_encoder(DEFAULT_NAME_EMBEDDER) if is_default else None
    except UnavailableError:  # Grounding needs the same model, and reports that it is missing.
        return None


@lru_cache(maxsize=1024)
def _read(text: str, encoder: Encoder | None) -> Question:
    tokens, language = split_question(text), language_of_question(text)
    if not any(token.is_word for token in tokens) or len(tokens) > _MOST_TOKENS:
        return Question(text, language, "other")
    labels, classes = tag(tokens, token_states(encoder, tokens) if encoder else None)
    labels[[token.is_arrow for token in tokens], 1:] = 0
    name, _, narrowing = _likeliest_class(labels, classes).partition(" ")
    if name in ("drivers", "effects") and _NAMES_BOTH.match(text):
        name, narrowing = "between", ""
    runs = _runs(tokens, labels, *_ROLES[name])
    if name == "between" and len(idle := [role for role in "AB" if _is_idle(runs[role], tokens)]) == 1:
        name = "drivers" if idle == ["A"] else "effects"
        runs = _runs(tokens, labels, *_ROLES[name])
    if not all(runs[role] for role in _ROLES[name][0]) or (name == "comparison" and not any(runs.values())):
        return Question(text, language, "other")
    _mend(runs, tokens, name, language)

    def spans(role: str) -> list[Span]:
        return [(tokens[run[0]].start, tokens[run[-1]].end) for run in runs[role]]

    setting = read_setting(text, language, spans("A"), spans("B"), compared=name == "comparison")
    writer = _EndWriter(text, tokens, setting.spans)
    sources = writer.ends(runs, "A", several=name in _SEVERAL_SOURCES)
    targets = writer.ends(runs, "B")
    return Question(
        text,
        language,
        cast(Kind, name),
        sources,
        targets,
        writer.ends(runs, "V"),
        sign={"+": 1, "-": -1}.get(narrowing, 0),
        supply=narrowing == "supply",
        directly=asks_directly(text),
        periods=setting.periods,
        event_ended=setting.event_ended,
        places=setting.places,
        areas=setting.areas,
        where=setting.where,
        backwards=_backwards(labels, runs) if name == "between" else -math.inf,
    )


def _is_idle(runs: Sequence[Run], tokens: Sequence[Token]) -> bool:
    """Whether an end is only a small word, which was the likeliest for want of any other."""
    return all(_SMALL.fullmatch(tokens[at].text) for run in runs for at in run)


def _backwards(labels: Matrix, runs: dict[str, list[Run]]) -> float:
    """Return the log-odds that each end has the other's role, from the mean chances of its words."""
    roles, odds = [LABELS.index(role) for role in "AB"], []
    for role, order in (("A", 1), ("B", -1)):
        own, other = labels[[at for run in runs[role] for at in run]][:, roles[::order]].mean(axis=0)
        odds.append(math.log((other + 1e-6) / (own + 1e-6)))
    return sum(odds) / 2


def _likeliest_class(labels: Matrix, classes: Matrix) -> str:
    """Weigh each class by whether the tokens have the ends that it needs, and no others."""
    present = {role: float(labels[:, LABELS.index(role)].max()) for role in "AB"}

    def fit(name: str) -> float:
        needed, allowed = _ROLES[name.split()[0]]
        chances = [
            present[role] if role in needed else 1 - present[role] for role in "AB" if role not in allowed
        ]
        return math.sqrt(math.prod(chances))

    return max(CLASSES, key=lambda name: classes[CLASSES.index(name)] * fit(name))


def _runs(tokens: Sequence[Token], labels: Matrix, needed: str, allowed: str) -> dict[str, list[Run]]:
    """Return the runs of each label. An end that is needed gets at least its likeliest word."""
    possible = np.array([label[0] in f"O{needed}{allowed}" for label in LABELS])
    chosen = _likeliest_labels(np.log(labels * possible + 1e-12))
    words = [at for at, token in enumerate(tokens) if token.is_word]
    for role in needed:
        if not any(chosen[at] == role for at in words):
            free = [at for at in words if chosen[at] not in needed or chosen.count(chosen[at]) > 1]
            if free:
                chosen[max(free, key=lambda at: labels[at, LABELS.index(role)])] = role
    runs: dict[str, list[Run]] = {label: [] for label in LABELS[1:]}
    for label, group in groupby(range(len(tokens)), chosen.__getitem__):
        inner = [at for at in group if tokens[at].is_word]
        while len(inner) > 1 and _NO_EDGE.fullmatch(tokens[inner[-1]].text):
            inner.pop()
        while len(inner) > 1 and label in "ABV" and _NO_EDGE.fullmatch(tokens[inner[0]].text):
            inner.pop(0)
        if inner and label != "O":
            runs[label].append(list(range(inner[0], inner[-1] + 1)))
    return runs


def _mend(runs: dict[str, list[Run]], tokens: Sequence[Token], kind: str, language: str) -> None:
    """Correct two slips that show in the labels themselves."""
    source, target = (runs[role][0] if runs[role] else [] for role in "AB")
    # Where the target follows the source with no verb between, it has swallowed the verb.
    is_adjacent = source and len(target) > 1 and source[-1] + 1 == target[0]
    if is_adjacent and tokens[target[0]].text in influence_verbs(language, "up", "down", "causes"):
        del target[0]
    joiners = [place for place, at in enumerate(source) if tokens[at].text in ("and", "i")]
    if kind == "loop" and not target and len(joiners) == 1:
        runs["A"], runs["B"] = [source[: joiners[0]]], [source[joiners[0] + 1 :]]


def _likeliest_labels(scores: Matrix) -> list[str]:
    """Return the best sequence of labels, where each run costs something, so that an end is not torn apart."""
    starts = _RUN_COST * np.isin(LABELS, ("A", "B", "V"))
    steps = -starts * (1 - np.eye(len(LABELS)))
    scores = scores - _OUTSIDE_COST * (np.arange(len(LABELS)) == 0)
    best, came_from = scores[0] - starts, []
    for row in scores[1:]:
        options = best[:, None] + steps
        came_from.append(options.argmax(axis=0))
        best = options.max(axis=0) + row
    path = [int(best.argmax())]
    for pointers in reversed(came_from):
        path.append(int(pointers[path[-1]]))
    return [LABELS[at] for at in reversed(path)]


class _EndWriter:
    """Writes runs of tokens out as ends, without the words of the setting."""

    def __init__(self, text: str, tokens: Sequence[Token], setting: Sequence[Span]) -> None:
        self._text, self._tokens, self._setting = text, tokens, setting

    def ends(self, runs: dict[str, list[Run]], role: str, *, several: bool = False) -> tuple[End, ...]:
        """Return a role's runs as one end or as several, each with the move that stands nearest to it."""
        own = [kept for run in runs[role] if (kept := self._outside_setting(run))] or runs[role]
        groups = own if several or not own else [[at for run in own for at in run]]
        moves: dict[int, tuple[str, int]] = {}
        for sign, direction in (("+", 1), ("-", -1)):
            for move in runs.get(role + sign, []) if groups else []:
                gaps = [min(abs(move[0] - group[-1]), abs(group[0] - move[-1]) + 0.5) for group in groups]
                words = self._written(move)
                # The tagger can carry one change's direction over to the next, so a listed word decides.
                listed = next(filter(None, map(load_concepts().direction, split_words(words))), 0)
                moves.setdefault(gaps.index(min(gaps)), (words, listed or direction))
        return tuple(
            End(self._written(group), *moves.get(at, ("", 1)), quoted=self._is_quoted(group))
            for at, group in enumerate(groups)
        )

    def _outside_setting(self, run: Run) -> Run:
        return [at for at in run if not any(a <= self._tokens[at].start < b for a, b in self._setting)]

    def _is_quoted(self, run: Run) -> bool:
        return len(run) == 1 and self._tokens[run[0]].quoted

    def _written(self, run: Run) -> str:
        pieces = []
        for token in map(self._tokens.__getitem__, run):
            space = " " if self._text[token.start - 1 : token.start].isspace() else ""
            pieces.append(space + (token.text[1:-1] if token.quoted else token.text))
        written = "".join(pieces).strip(" ,")
        return written if self._is_quoted(run) else re.sub(r"(?<=\w)['’]s?$", "", written)
