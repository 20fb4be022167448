"""The sentences that sum up an analysis."""

from collections.abc import Mapping, Sequence

from correlator.model.comparisons import Change, Compared
from correlator.model.findings import Measure
from correlator.model.signs import Sign
from correlator.model.what_ifs import Direction, Effect, Feedback, Push

_NAMED = 4
ORDERS = {1: "first", 2: "second", 3: "third"}
_HEADINGS: dict[Direction, str] = {"+": "a rise in", "-": "a fall in", "mixed": "opposed effects on"}
AIMS: dict[Sign, str] = {"-": "lower", "+": "raise", "?": "affect"}
CHANGES: dict[Change, str] = {
    "new": "Named in {last} but not in {first}",
    "rose": "Named more often in {last}",
    "fell": "Named less often in {last}",
    "gone": "Named in {first} but not in {last}",
    "flipped": "Given the opposite sign in {last}",
}


def listed(names: Sequence[str]) -> str:
    """Join names as a sentence does.

    >>> listed(["oil"]), listed(["oil", "gas", "coal"])
    ('oil', 'oil, gas and coal')
    """
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def pushed(pushes: Sequence[Push]) -> str:
    """Name the changes: "a rise in tariffs and a fall in oil prices"."""
    return listed([f"{_HEADINGS[push.direction]} {push.name}" for push in pushes])


def moves(effects: Sequence[Effect]) -> str:
    """Name some effects by their directions: "a rise in costs; a fall in sales"."""
    sides = {
        words: [_sized(each) for each in effects if each.direction == to] for to, words in _HEADINGS.items()
    }
    return "; ".join(f"{words} {listed(names)}" for words, names in sides.items() if names)


def _sized(effect: Effect) -> str:
    return effect.name if effect.size is None else f"{effect.name} ({effect.size:+.3g})"


def by_order(effects: Sequence[Effect]) -> dict[str, list[Effect]]:
    """Return the leading effects of each order that has any, by the order's word."""
    found = {
        word: [each for each in effects if each.order == order][:_NAMED] for order, word in ORDERS.items()
    }
    return {word: own for word, own in found.items() if own}


def order_sentence(word: str, effects: Sequence[Effect], pushes: Sequence[Push]) -> str:
    """Name the effects of one order. The first such sentence also names what was pushed."""
    if pushes:
        return f"After {pushed(pushes)}, the sources point at {word} order to {moves(effects)}."
    return f"At {word} order they point to {moves(effects)}."


def loop_sentence(loop: Feedback) -> str:
    return f"A loop through {listed(loop.path.objects[:-1])} {loop.effect} the change."


def what_if_summary(
    pushes: Sequence[Push], effects: Sequence[Effect], feedback: Sequence[Feedback], target: str | None
) -> str:
    if not (known := [push for push in pushes if push.matches]):
        return (
            f"Nothing in scope is known as {listed([push.name for push in pushes])}, so nothing was pushed."
        )
    if not effects:
        return (
            f"No stated or supported chain in scope gives a direction from {pushed(known)} to "
            f"{target or 'anything else'}. That does not show that there is no effect."
        )
    orders = enumerate(by_order(effects).items())
    steps = [order_sentence(word, own, () if at else known) for at, (word, own) in orders]
    return " ".join([*steps, *map(loop_sentence, feedback[:1])])


def leaders(items: Sequence[Compared], label: str) -> list[Compared]:
    """Return the items that most documents of one scope state."""
    stated = [each for each in items if each.by_scope[label].documents]
    return sorted(stated, key=lambda each: -each.by_scope[label].documents)[:3]


def leaders_sentence(items: Sequence[Compared], label: str, documents: int) -> str:
    named = [
        f"{each.name} ({each.by_scope[label].documents:,} of {documents:,})" for each in leaders(items, label)
    ]
    return (
        f"In {label}, the most documents name {listed(named)}." if named else f"In {label}, none is stated."
    )


def changed(items: Sequence[Compared], labels: Sequence[str]) -> list[tuple[str, list[Compared]]]:
    """Return a sentence for each kind of change, with the items that it names."""
    found = []
    for change, words in CHANGES.items():
        if own := [each for each in items if each.change == change][:_NAMED]:
            lead = words.format(first=labels[0], last=labels[-1])
            found.append((f"{lead}: {listed([each.name for each in own])}.", own))
    return found or [_no_change(items, labels[0], labels[-1])]


def _no_change(items: Sequence[Compared], first: str, last: str) -> tuple[str, list[Compared]]:
    def shift(item: Compared) -> float:
        return abs(item.by_scope[last].share - item.by_scope[first].share)

    def counts(item: Compared) -> str:
        return f"{item.name} (from {item.by_scope[first].documents:,} to {item.by_scope[last].documents:,})"

    said = f"No difference between {first} and {last} is larger than chance allows."
    moved = (
        each for each in items if abs(each.by_scope[last].documents - each.by_scope[first].documents) > 1
    )
    if largest := sorted(filter(shift, moved), key=lambda each: -shift(each))[:3]:
        said += f" The largest, as leads to check, are in {listed(list(map(counts, largest)))}."
    return said, largest


def comparison_summary(items: Sequence[Compared], documents: Mapping[str, int]) -> str:
    if not items:
        return "No source in these scopes states an answer, so there is nothing to compare."
    labels = list(documents)
    sides = [leaders_sentence(items, label, documents[label]) for label in (labels[0], labels[-1])]
    return " ".join([*sides, *(sentence for sentence, _ in changed(items, labels))])


def responses_summary(measures: Sequence[Measure], target: str) -> str:
    if not measures:
        return f"No source in scope states a measure that is aimed at {target}."
    sides = {
        aim: [each.name for each in measures if each.sign == sign][:_NAMED] for sign, aim in AIMS.items()
    }
    said = [f"Meant to {aim} {target}: {listed(names)}." for aim, names in sides.items() if names]
    return " ".join([*said, "These are stated aims, and not effects."])


def counted(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount:,} {noun if amount == 1 else plural or noun + 's'}"
