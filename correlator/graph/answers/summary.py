"""The sentences that sum up a search. A gap is worded as a statement about the evidence in scope."""

import math
from collections.abc import Sequence

from correlator.model.findings import Gap, Path
from correlator.pattern.ends import GroundedEnd

_WEAK_STRENGTH = 0.02
_FAR_STRONGER = 5
_MOVES = {"+": "move together", "-": "move apart: more of one goes with less of the other"}


def unknown(ends: Sequence[GroundedEnd], empty: bool, has_text: bool) -> str:
    if empty:
        return (
            "There is nothing to search yet: no influence links have been read from the documents in scope."
        )
    missing = [end for end in ends if not end.open and not end.matches]
    text = f"Nothing in scope is known as {' or '.join(_quoted(end.label) for end in missing)}."
    if near := [each.name for end in missing for each in end.suggestions[:3]]:
        text += f" Did you mean {_listed(near, 'or')}?"
    if has_text:
        text += " Only what stands in a link is known: search the passages for other mentions."
    return text


def incomplete(paths: Sequence[Path]) -> str:
    found = (
        "The paths shown are real, but better ones may exist."
        if paths
        else "This does not mean that there is no path."
    )
    return f"The time budget ran out before the search was complete. {found}"


def direct(sources: GroundedEnd, targets: GroundedEnd, paths: Sequence[Path], opposed: Sequence[str]) -> str:
    """``opposed`` are the words of the links that join the best direct link's ends with the other sign."""
    if sources.open and targets.open:
        return f"The strongest link runs from {paths[0].objects[0]} to {paths[0].objects[-1]}."
    if sources.open:
        return f"The strongest influences on {targets.label}: {_listed([_signed(p, 0) for p in paths[:5]])}."
    if targets.open:
        return f"The strongest effects of {sources.label}: {_listed([_signed(p, -1) for p in paths[:5]])}."
    text = f"There is a direct link from {sources.label} to {targets.label}"
    if link := next((path.links[0] for path in paths if len(path.links) == 1), None):
        if [link.source.casefold(), link.target.casefold()] != [
            sources.label.casefold(),
            targets.label.casefold(),
        ]:
            text += f" (read as {link.source} to {link.target})"
        text += ", though it is contested." if link.contested else "."
        if opposed:
            others = _listed([_quoted(word) for word in opposed])
            return (
                f"{text} The effect is mixed: the best link is {_quoted(link.relation_type)} ({link.sign}), "
                f"but {others} {'has' if len(opposed) == 1 else 'have'} the opposite sign."
            )
    else:
        text += ", though longer paths outrank it."
    return _joined(text, _direction(paths))


def gap(
    sources: GroundedEnd,
    targets: GroundedEnd,
    paths: Sequence[Path],
    found: Gap,
    depth: int,
    hidden_by: Sequence[str],
) -> str:
    ends = _between(sources, targets)
    if hidden_by:
        hidden = f"A direct link exists, but the filter {_listed(hidden_by)} hides it."
        ends += " that matches the pattern"
    else:
        hidden = ""
    coverage = " ".join(f"Coverage: {note.rstrip('.')}." for note in found.coverage[:3])
    if paths:
        names = [bridge.name for bridge in found.bridges[:3]]
        text = f"No direct link {ends} was found, but {_listed(names)} connect{'s' * (len(names) == 1)} them."
        return _joined(text, hidden, _direction(paths), _weakness(paths[0]), coverage)
    text = f"No link {ends} was found" if depth == 1 else f"No path of up to {depth} links {ends} was found"
    return _joined(f"{text} in the evidence in scope.", hidden, _other_explanation(found), coverage)


def _between(sources: GroundedEnd, targets: GroundedEnd) -> str:
    parts = [f"{word} {end.label}" for word, end in (("from", sources), ("to", targets)) if not end.open]
    return " ".join(parts) or "between any objects"


def _direction(paths: Sequence[Path]) -> str:
    best = {path.effect: path for path in reversed(paths)}
    if "+" in best and "-" in best:
        return _mixed(best["+"], best["-"])
    if paths[0].effect not in _MOVES:
        return ""
    # No source states the sign of a chain: it is inferred.
    return f"{'They' if len(paths[0].links) == 1 else 'By the best chain, they'} {_MOVES[paths[0].effect]}."


def _mixed(together: Path, apart: Path) -> str:
    up, down = (" -> ".join(path.objects) for path in (together, apart))
    text = f"The effect is mixed: they move together by {up}, and apart by {down}."
    for order, one, other in (("first", together, apart), ("second", apart, together)):
        if one.potential > _FAR_STRONGER * other.potential:
            text += f" The {order} is far stronger."
    return text


def _weakness(path: Path) -> str:
    shares = [link.factors["strength"] for link in path.links]
    if math.prod(shares) < _WEAK_STRENGTH:
        percent = math.prod(shares) * 100
        product = f"{percent:.1g}%" if percent >= 0.1 else "under 0.1%"
        factors = " x ".join(f"{share:.2g}" for share in shares)
        return f"The best bridge is weak: by its links' strengths, {factors} is {product}."
    if path.assembled:
        return "The best chain is assembled from separate sources; none states it whole."
    return ""


def _other_explanation(found: Gap) -> str:
    if found.reverse:
        back = found.reverse[0]
        what = "A chain assembled from separate sources" if back.assembled else "Influence"
        return f"{what} runs the other way: {' -> '.join(back.objects)}."
    if any(each.stance == "denied" for each in found.denials):
        return "A source denies the link."
    if found.denials:
        return "A source states it as an aim, which is no evidence of an effect."
    if found.common_drivers:
        return f"Both are steered by {_listed([each.name for each in found.common_drivers[:3]])}."
    return ""


def _signed(path: Path, end: int) -> str:
    notes: list[str] = [] if path.effect == "?" else [path.effect]
    if inner := path.objects[1:-1]:
        notes.append(f"through {_listed(inner)}")
    return f"{path.objects[end]} ({', '.join(notes)})" if notes else path.objects[end]


def _quoted(label: str) -> str:
    return label if '"' in label else f'"{label}"'


def _listed(names: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
