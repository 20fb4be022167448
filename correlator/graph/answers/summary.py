"""The sentences that sum up a search, in the language of the question.

A conclusion is drawn from stated and supported paths only, and a gap is worded as a statement about the evidence.
"""

import math
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files

from correlator.language.words.concepts import load_concepts
from correlator.language.words.languages import ENGLISH
from correlator.language.words.places import codes_named, is_place
from correlator.language.words.senses import lacks_direction, sense_of
from correlator.language.words.stems import split_words
from correlator.model.findings import Gap, Path, Theme
from correlator.model.signs import Sign
from correlator.pattern.ends import GroundedEnd

_WEAK_STRENGTH = 0.02
_FAR_STRONGER = 5
_NAMED, _PARTS = 5, 3
_LONGEST_LABEL = 3
"""In words. A longer end may be a clause, so the answer names the objects that were found instead."""
_LEVELS = ("price", "prices", "cost", "costs", "rate", "rates")
_WITH_ARTICLE = re.compile(r"^(?!the )(?=[^'’]*\b(?:market|economy|sector|industry|dollar)$)")
_OPPOSITE: dict[Sign, Sign] = {"+": "-", "-": "+"}


def graded(paths: Sequence[Path]) -> list[Path]:
    """Return the paths that a conclusion may rest on."""
    return [path for path in paths if path.grade != "tentative"]


def not_understood(language: str) -> str:
    return _sentences(language)["not_understood"]


def nothing_there(language: str) -> str:
    return _sentences(language)["nothing_there"]


def incomplete(paths: Sequence[Path], language: str = ENGLISH.code) -> str:
    sentences = _sentences(language)
    return _joined(sentences["incomplete"], sentences["incomplete_paths" if paths else "incomplete_none"])


@dataclass(frozen=True)
class Summary:
    """Words one search between two ends."""

    sources: GroundedEnd
    targets: GroundedEnd
    language: str = ENGLISH.code
    documents: Mapping[Sign, int] | None = None
    """Where texts were searched by meaning, how many state a direct link of each sign. The answer then leads."""
    themes: Sequence[Theme] = ()

    def unknown(self, ends: Sequence[GroundedEnd], empty: bool, has_text: bool, has_passages: bool) -> str:
        if empty and not has_passages:
            return self._say("empty")
        near = [each.name for end in ends for each in end.suggestions[:3]]
        return _joined(
            self._say("unknown", names=self._listed([_quoted(end.label) for end in ends], "or")),
            self._say("did_you_mean", names=self._listed(near, "or")) * bool(near),
            self._say("see_passages" if has_passages else "search_passages") * has_text,
        )

    def direct(self, paths: Sequence[Path], opposed: Sequence[str], has_passages: bool) -> str:
        """``opposed`` are the words of the links that join the best direct link's ends with the other sign."""
        if not (firm := graded(paths)):
            return _joined(self._only_leads(paths, self._between()), self._say("see_passages") * has_passages)
        if self.sources.open or self.targets.open:
            return self._strongest(firm)
        single = next((path for path in firm if len(path.links) == 1), None)
        if single and self.documents and self.documents[single.effect] and self._can_move():
            return self._stated([path for path in firm if len(path.links) == 1], self.documents)
        if parts := self._parts(firm):
            return parts
        text = self._say("direct", source=self.sources.label, target=self.targets.label)
        if single is None:
            return _joined(text + self._say("outranked"), self._direction(firm))
        link = single.links[0]
        text += self._say("read_as", source=link.source, target=link.target) * self._is_reworded(single)
        text += self._say("contested") if link.contested else "."
        if not opposed:
            return _joined(text, self._direction(firm))
        words = {"type": _quoted(link.relation_type), "others": self._listed(list(map(_quoted, opposed)))}
        return _joined(
            text, self._say("opposed_many" if opposed[1:] else "opposed_one", sign=link.sign, **words)
        )

    def gap(
        self, paths: Sequence[Path], found: Gap, depth: int, hidden_by: Sequence[str], has_passages: bool
    ) -> str:
        ends = self._say("matching", ends=self._between()) if hidden_by else self._between()
        hidden = self._say("hidden", names=self._listed(hidden_by)) * bool(hidden_by)
        coverage = _joined(*(self._say("coverage", note=note.rstrip(".")) for note in found.coverage[:3]))
        if not (firm := graded(paths)):
            nothing = self._say("no_link" if depth == 1 else "no_path", ends=ends, depth=depth)
            text = self._only_leads(paths, ends) if paths else nothing
            return _joined(
                text, hidden, self._otherwise(found), self._say("see_passages") * has_passages, coverage
            )
        leads = {id_ for path in paths for id_ in path.object_ids} - {
            id_ for path in firm for id_ in path.object_ids
        }
        names = [bridge.name for bridge in found.bridges if bridge.id not in leads][:3] or firm[0].objects[
            1:-1
        ]
        text = self._say("bridges" if names[1:] else "bridge", ends=ends, names=self._listed(names))
        if parts := self._parts(firm):
            return _joined(parts, text, hidden, self._weakness(firm[0]), coverage)
        if self.documents is None or not self._can_move() or self._mixed(firm):
            return _joined(text, hidden, self._direction(firm), self._weakness(firm[0]), coverage)
        footing = self._weakness(firm[0]) or self._say(f"chain_{firm[0].grade}")
        return _joined(self._sentence(firm[0]), text, hidden, footing, coverage)

    def _parts(self, paths: Sequence[Path]) -> str:
        """Say which of the things that a many-sided end stands for moved. They need not move alike."""
        if not self._has_many_sides:
            return ""
        told: dict[tuple[str, str], Path] = {}
        for path in sorted(paths, key=lambda each: len(each.links)):
            if not any(map(is_place, pair := (path.objects[0], path.objects[-1]))):
                told.setdefault(pair, path)
        return _joined(*map(self._sentence, list(told.values())[:_PARTS]))

    @cached_property
    def _has_many_sides(self) -> bool:
        """Whether, in texts, there is no saying what more of an end would be: a country, or monetary policy."""
        labels = self.sources.label, self.targets.label
        return self.documents is not None and any(
            is_place(each) or lacks_direction(each, self.language) for each in labels
        )

    def _sentence(self, path: Path) -> str:
        answer, inner = self._answer(path), path.objects[1:-1]
        return self._say("by_chain", answer=answer, names=self._listed(inner)) if inner else f"{answer}."

    def _stated(self, links: Sequence[Path], documents: Mapping[Sign, int]) -> str:
        """Lead with the direction that most documents give."""
        best = max(links, key=lambda path: documents[path.effect] * (path.effect != "?"))
        count, against = (
            documents[best.effect],
            documents[_OPPOSITE[best.effect]] if best.effect != "?" else 0,
        )
        return _joined(
            self._say("say" if count > 1 else "says", answer=self._answer(best), count=count),
            self._direction([best]) * (not against and self.language == ENGLISH.code),
            self._say("disputed") * (best.links[0].contested and not against),
            self._say("dissent", documents=self._documents(against)) * bool(against),
            self._say("nearest", source=best.objects[0], target=best.objects[-1]) * self._is_reworded(best),
        )

    def _answer(self, path: Path) -> str:
        """Say what the source did. A price or a rate is said to have moved as the quotes have it."""
        source, target, effect = self.sources.label, self.targets.label, path.effect
        # "Monetary policy raised inflation" would not say which way the policy went.
        if self._has_many_sides or any(len(each.split()) > _LONGEST_LABEL for each in (source, target)):
            source, target, effect = path.objects[0], path.objects[-1], path.sign
        if self.language == ENGLISH.code:
            source, target = (_WITH_ARTICLE.sub("the ", each) for each in (source, target))
        is_level = self.language == ENGLISH.code and source.endswith(_LEVELS)
        if effect != "?" and is_level and not load_concepts().direction(source.split()[0].lower()):
            fell = _fell(path) and sense_of(path.objects[0]).polarity > 0
            source = self._say("lower" if fell else "higher", name=source)
            effect = _OPPOSITE[effect] if fell else effect
        text = self._say(
            f"{'expected' if _is_only_expected(path) else 'answer'}{effect}", source=source, target=target
        )
        return text[:1].upper() + text[1:]

    def _strongest(self, paths: Sequence[Path]) -> str:
        if self.sources.open and self.targets.open:
            return self._say("strongest_link", source=paths[0].objects[0], target=paths[0].objects[-1])
        end = 0 if self.sources.open else -1
        named: dict[str, str] = {}
        for path in paths:
            is_signed = path.effect != "?" and not self._has_many_sides
            name, notes = path.objects[end], [self._moves(path.effect)] if is_signed else []
            theme = next((each for each in self.themes if name in each.members), None)
            if inner := path.objects[1:-1]:
                notes.append(self._say("through", names=self._listed(inner)))
            elif theme:
                # A theme's members may be worded from opposite sides, so the sign is given with a member's name.
                member = [self._say("member", name=name)] * (theme.name != name)
                name, notes = theme.name, [*member, *notes, self._documents(theme.documents)]
            named.setdefault(name, f"{name} ({', '.join(notes)})" if notes else name)
        key, label = (
            ("influences", self.targets.label) if self.sources.open else ("effects", self.sources.label)
        )
        return self._say(key, end=label, names=self._listed(list(named.values())[:_NAMED]))

    def _moves(self, effect: Sign) -> str:
        """A table's signs may be of friendship or enmity, so only those of texts are put in words."""
        if self.documents is None:
            return effect
        return self._say(("influence" if self.sources.open else "effect") + effect)

    def _can_move(self) -> bool:
        """Whether both ends can be said to rise or fall. A place cannot, and nor can a class of objects."""
        return not any(
            end.open or codes_named(end.label) or "=" in end.label for end in (self.sources, self.targets)
        )

    def _is_reworded(self, path: Path) -> bool:
        pairs = (path.objects[0], self.sources.label), (path.objects[-1], self.targets.label)
        return any(name.casefold() != label.casefold() for name, label in pairs)

    def _only_leads(self, paths: Sequence[Path], ends: str) -> str:
        return self._say("only_leads", ends=ends, chain=_arrows(paths[0]))

    def _between(self) -> str:
        ends = ("from", self.sources), ("to", self.targets)
        parts = [self._say(word, name=end.label) for word, end in ends if not end.open]
        return " ".join(parts) or self._say("any_objects")

    def _direction(self, paths: Sequence[Path]) -> str:
        if (mixed := self._mixed(paths)) or paths[0].effect == "?":
            return mixed
        # No source states the sign of a chain: it is inferred.
        return self._say(f"{'link' if len(paths[0].links) == 1 else 'chain'}{paths[0].effect}")

    def _mixed(self, paths: Sequence[Path]) -> str:
        best = {path.effect: path for path in reversed(paths)}
        if not ((together := best.get("+")) and (apart := best.get("-"))):
            return ""
        return _joined(
            self._say("mixed", together=_arrows(together), apart=_arrows(apart)),
            self._say("first_stronger") * (together.potential > _FAR_STRONGER * apart.potential),
            self._say("second_stronger") * (apart.potential > _FAR_STRONGER * together.potential),
        )

    def _weakness(self, path: Path) -> str:
        shares = [link.factors["strength"] for link in path.links]
        if math.prod(shares) < _WEAK_STRENGTH:
            percent = math.prod(shares) * 100
            product = f"{percent:.1g}%" if percent >= 0.1 else self._say("tiny")
            return self._say("weak", factors=" x ".join(f"{share:.2g}" for share in shares), product=product)
        return self._say("assembled") * path.assembled

    def _otherwise(self, found: Gap) -> str:
        """Name what else could explain a felt connection."""
        if back := next(iter(found.reverse), None):
            kind = "_tentative" if back.grade == "tentative" else "_assembled" * back.assembled
            return self._say(f"reverse{kind}", chain=_arrows(back))
        if found.denials:
            return self._say("denied" if any(each.stance == "denied" for each in found.denials) else "aim")
        drivers = [each.name for each in found.common_drivers[:3]]
        return self._say("common_drivers", names=self._listed(drivers)) * bool(drivers)

    def _documents(self, count: int) -> str:
        return self._say("document" if count == 1 else "documents", count=count)

    def _listed(self, names: Sequence[str], last: str = "and") -> str:
        return f" {self._say(last)} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))

    def _say(self, sentence: str, /, **values: object) -> str:
        return _sentences(self.language)[sentence].format(**values)


@cache
def _sentences(language: str) -> dict[str, str]:
    tables: dict[str, dict[str, str]] = tomllib.loads(
        files(__package__).joinpath("summary.toml").read_text("utf-8")
    )
    return tables.get(language, tables[ENGLISH.code])


def _is_only_expected(path: Path) -> bool:
    """Whether some link is quoted by hedges and forecasts alone, so that it must not be told as an outcome."""
    return any(
        all(each.stance == "hedged" or each.forecast for each in link.evidence if not each.against)
        for link in path.links
    )


def _fell(path: Path) -> bool:
    """Whether the words just before a path's first object speak of a fall, in its quotes taken together."""
    name, direction = split_words(path.objects[0]), 0
    for words in (split_words(each.quote or "") for each in path.links[0].evidence):
        at = next((at for at, word in enumerate(words) if word in name), 0)
        direction += sum(map(load_concepts().direction, words[max(0, at - 3) : at]))
    return direction < 0


def _arrows(path: Path) -> str:
    return " -> ".join(path.objects)


def _quoted(label: str) -> str:
    return label if '"' in label else f'"{label}"'


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
