"""The sentences that sum up a what-if, a comparison, or the measures taken."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import get_args

from correlator.graph.analyses.phrases import Phrases
from correlator.language.words.places import is_place
from correlator.model.comparisons import Change, Compared
from correlator.model.findings import Evidence, Measure
from correlator.model.signs import Sign
from correlator.model.what_ifs import Direction, Effect, Feedback, Push

_NAMED = 4
FEW_DOCUMENTS = 3
"""In a scope with fewer, a share tells nothing."""
_CHANGES: tuple[Change, ...] = ("new", "rose", "fell", "gone", "flipped")
_AIMS: tuple[Sign, ...] = ("-", "+", "?")

Told = tuple[str, list[Effect]]
"""A sentence, and the effects that it names."""


def pushed(say: Phrases, pushes: Sequence[Push]) -> str:
    """Name the changes: "a rise in tariffs and a fall in oil prices"."""
    return f" {say('and')} ".join(say(f"push{push.direction}", names=push.name) for push in pushes)


def moves(say: Phrases, effects: Sequence[Effect]) -> str:
    """Name some effects by their directions: "a rise in costs, and to a fall in sales". A place gains or is harmed."""
    keys = {
        each.name: ("place" if is_place(each.name) and each.direction != "mixed" else "push") + each.direction
        for each in effects
    }
    sides = [
        say(key, names=say.listed(names))
        for key in (kind + to for kind in ("push", "place") for to in get_args(Direction))
        if (names := [name for name, own in keys.items() if own == key])
    ]
    return reduce(lambda first, second: say("sides", first=first, second=second), sides)


def _sized(effect: Effect) -> str:
    return f"{effect.name} ({effect.size:+.3g})"


def effect_sentences(say: Phrases, pushes: Sequence[Push], effects: Sequence[Effect]) -> list[Told]:
    """Return a sentence for the leading effects of each order, and one for the largest of those that have sizes."""
    what, many = pushed(say, pushes), len(pushes) > 1
    told: list[Told] = []
    unsized = [each for each in effects if each.size is None]
    for order in sorted({each.order for each in unsized}):
        own = [each for each in unsized if each.order == order][:_NAMED]
        key = f"{'then' if told else 'order'}{order}"
        told.append((say(key, many=many, pushes=what, moves=moves(say, own)), own))
    if own := [each for each in effects if each.size is not None][: _NAMED + 1]:
        told.append((say("sized", many=many, pushes=what, names=say.listed(list(map(_sized, own)))), own))
    return told


def loop_sentence(say: Phrases, loop: Feedback) -> str:
    return say(loop.effect, names=say.listed(loop.path.objects[:-1]))


def what_if_summary(
    say: Phrases,
    pushes: Sequence[Push],
    effects: Sequence[Effect],
    feedback: Sequence[Feedback],
    target: str | None,
) -> str:
    if not (known := [push for push in pushes if push.matches]):
        return say("nothing_pushed", names=say.listed([push.name for push in pushes]))
    if not effects:
        return say("no_effect", pushes=pushed(say, known), target=target or say("anything_else"))
    steps = [text for text, _ in effect_sentences(say, known, effects)]
    return " ".join([*steps, *(loop_sentence(say, each) for each in feedback[:1])])


def leaders(items: Sequence[Compared], label: str) -> list[Compared]:
    """Return the three items that most documents of one scope state, and a fourth that is level with the third."""
    stated = [each for each in items if each.by_scope[label].documents]
    ranked = sorted(stated, key=lambda each: -each.by_scope[label].documents)
    level = [
        each
        for each in ranked[3:]
        if 1 < each.by_scope[label].documents == ranked[2].by_scope[label].documents
    ]
    return ranked[:3] + level * (len(level) == 1)


def shared_leaders(items: Sequence[Compared], labels: Sequence[str]) -> list[Compared]:
    """Return the items that lead in every scope, with one sign."""
    leading = [{each.name for each in leaders(items, label)} for label in labels]
    most = {label: max((each.by_scope[label].documents for each in items), default=0) for label in labels}
    return [
        each
        for each in items
        if all(each.name in names for names in leading)
        and any(own.documents > 1 for own in each.by_scope.values())
        and all(2 * each.by_scope[label].documents >= most[label] for label in labels)
        and len({own.sign for own in each.by_scope.values()}) == 1
    ]


def leaders_sentence(say: Phrases, items: Sequence[Compared], label: str, documents: int) -> str:
    named = [
        f"{each.name} ({say('of', part=each.by_scope[label].documents, whole=documents)})"
        for each in leaders(items, label)
    ]
    return say("leaders" if named else "no_leaders", label=label, names=say.listed(named))


def changed(
    say: Phrases, items: Sequence[Compared], documents: Mapping[str, int]
) -> list[tuple[str, list[Compared]]]:
    """Return a sentence for each kind of change, with the items that it names."""
    first, *_, last = documents
    if empty := [label for label in (first, last) if not documents[label]]:
        return [(say("no_documents", labels=say.listed(empty, "or")), [])]
    found = [
        (say(change, first=first, last=last, names=say.listed([each.name for each in own])), own)
        for change in _CHANGES
        if (own := [each for each in items if each.change == change][:_NAMED])
    ]
    return found or [_no_change(say, items, documents)]


def _no_change(
    say: Phrases, items: Sequence[Compared], documents: Mapping[str, int]
) -> tuple[str, list[Compared]]:
    first, *_, last = documents

    def shift(item: Compared) -> float:
        return abs(item.by_scope[last].share - item.by_scope[first].share)

    def counts(item: Compared) -> str:
        before, after = (
            say("of", part=item.by_scope[label].documents, whole=documents[label]) for label in (first, last)
        )
        return say("from_to", name=item.name, first=before, last=after)

    said = say("no_change", first=first, last=last)
    moved = (
        each for each in items if abs(each.by_scope[last].documents - each.by_scope[first].documents) > 1
    )
    largest = sorted(filter(shift, moved), key=lambda each: -shift(each))[:3]
    if largest := largest if min(documents[first], documents[last]) >= FEW_DOCUMENTS else []:
        said += " " + say("largest", names=say.listed(list(map(counts, largest))))
    return said, largest


def comparison_summary(say: Phrases, items: Sequence[Compared], documents: Mapping[str, int]) -> str:
    if not items:
        return say("nothing_to_compare")
    labels = list(documents)
    sides = [
        leaders_sentence(say, items, label, documents[label])
        for label in (labels[0], labels[-1])
        if documents[label]
    ]
    return " ".join([*sides, *(sentence for sentence, _ in changed(say, items, documents))])


def _against(items: Sequence[Compared], labels: Sequence[str]) -> list[Compared]:
    """Return what moves apart from the thing asked about in every scope, if all that lead move with it."""
    if any(each.by_scope[label].sign != "+" for label in labels for each in leaders(items, label)):
        return []
    return [
        each for each in items if all(own.sign == "-" and own.documents > 1 for own in each.by_scope.values())
    ][:_NAMED]


def comparison_sentences(
    say: Phrases, items: Sequence[Compared], documents: Mapping[str, int]
) -> list[tuple[str, list[Evidence]]]:
    """Return a brief's answer with its quotes: what the scopes share, what leads in each, and what changed."""
    labels = list(documents)
    ends, told = [labels[0], labels[-1]], []
    if shared := shared_leaders(items, labels):
        names = say.listed([each.name for each in shared])
        told.append((say("shared", labels=say.listed(labels), names=names), shared, labels))
    told += [
        (leaders_sentence(say, items, label, documents[label]), leaders(items, label), [label])
        for label in labels
        if documents[label]
    ]
    if against := _against(items, labels):
        told.append((say("against", names=say.listed([each.name for each in against])), against, labels))
    changes = [(text, own, ends) for text, own in changed(say, items, documents)]
    # What changed is the answer, where the counts bear a change out.
    told = changes + told if any(each.change != "same" for each in items) and not shared else told + changes
    return [
        (text, [quote for each in own for label in cited for quote in each.by_scope[label].evidence])
        for text, own, cited in told
    ]


def responses_summary(say: Phrases, measures: Sequence[Measure], target: str) -> str:
    if not measures:
        return say("no_aims", target=target)
    said = [
        say(f"aim{sign}", target=target, names=say.listed(names))
        for sign in _AIMS
        if (names := [each.name for each in measures if each.sign == sign][:_NAMED])
    ]
    return " ".join([*said, say("only_aims")])
