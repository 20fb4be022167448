"""A what-if: the summary, a table of effects, the feedback, and the chains for and against."""

from correlator.model.what_ifs import Direction, Effect, Push, WhatIf
from correlator.render import wording
from correlator.render.blocks import Block, Bullets, Chains, Fields, Fold, Heading, Paragraph, Table
from correlator.render.layout import Row, columns, layout, rows

_WORDS: dict[Direction, str] = {"+": "up", "-": "down", "mixed": "mixed"}
_COLUMNS = (
    "rank",
    "name",
    "direction",
    "order",
    "support",
    "size",
    "chain",
    "against",
    "quotes",
    "citations",
)
_MATCHES_SHOWN = 6
_NO_SIZES = "Support says how well the sources bear an effect out, and not how large it is."
_SIZES = "A size is the net change for a push of 1, summed over all routes from the declared strengths."


@layout.register
def _what_if_layout(found: WhatIf) -> list[Block]:
    head: list[Block] = [Paragraph(found.summary, "lead"), Fields(list(map(_taken_for, found.changes)))]
    if not found.items:
        return head
    sized = any(each.size is not None for each in found)
    cells = [
        [
            rank,
            each.name,
            _WORDS[each.direction],
            each.order,
            each.support,
            *[each.size] * sized,
            _through(each),
        ]
        for rank, each in enumerate(found, 1)
    ]
    blocks = [
        *head,
        Table(["#", "Effect on", "Direction", "Order", "Support", *["Size"] * sized, "Through"], cells),
        Paragraph(_NO_SIZES + f" {_SIZES}" * sized, "note"),
    ]
    if found.feedback:
        loops = [f"{each.effect.capitalize()}: {wording.chain(each.path)}" for each in found.feedback]
        blocks += [Heading("Feedback"), Bullets(loops)]
    blocks += [Heading("Evidence"), *(_fold(rank, each) for rank, each in enumerate(found, 1))]
    if found.feedback:
        blocks.append(Fold("The loops", [Chains([each.path for each in found.feedback], picture=False)]))
    return blocks


@rows.register
def _what_if_rows(found: WhatIf) -> list[Row]:
    return [_row(rank, each) for rank, each in enumerate(found, 1)]


@columns.register
def _what_if_columns(found: WhatIf) -> list[str]:
    return list(_COLUMNS)


def _row(rank: int, effect: Effect) -> Row:
    best = [link.evidence[0] for link in effect.paths[0].links]
    chain, against, *_ = (*map(wording.chain, effect.paths), None)
    values = (
        *(rank, effect.name, effect.direction, effect.order, effect.support, effect.size, chain, against),
        *([each.quote or "" for each in best], list(map(wording.citation, best))),
    )
    return dict(zip(_COLUMNS, values, strict=True))


def _taken_for(push: Push) -> tuple[str, str]:
    names = [each.name + " (reversed)" * each.reversed for each in push.matches[:_MATCHES_SHOWN]]
    return f"{push.name} {_WORDS[push.direction]}", ", ".join(names)


def _through(effect: Effect) -> str:
    routes = [", ".join(path.objects[1:-1]) or "directly" for path in effect.paths]
    if len(routes) == 1 or effect.direction != "mixed":
        return routes[0]
    sides = zip(effect.path_directions, routes, strict=True)
    return "; ".join(f"{_WORDS[side]}: {route}" for side, route in sides)


def _fold(rank: int, effect: Effect) -> Fold:
    sides = " and ".join(_WORDS[side] for side in effect.path_directions)
    note = f" (the chains lead {sides})" * (len(effect.paths) > 1)
    return Fold(
        f"{rank}. {effect.name}: {_WORDS[effect.direction]}{note}", [Chains(effect.paths, picture=False)]
    )
