"""Tokens."""

from correlator.model.tokens import NewToken, Tokens
from correlator.render.blocks import Block, Code, Paragraph
from correlator.render.layout import layout, rows, table


@layout.register
def _new_token_layout(token: NewToken) -> list[Block]:
    rights = "read and write" if token.can_write else "read"
    groups = f" and those of {', '.join(token.groups)}" if token.groups else ""
    said = f"{token.user} may {rights} the open documents{groups} in the collection {token.collection}."
    return [
        Code(token.secret),
        Paragraph(f"Copy this token now: it is not shown again. Its id is {token.id}. {said}"),
    ]


@layout.register
def _tokens_layout(tokens: Tokens) -> list[Block]:
    if not tokens.items:
        return [Paragraph("There are no tokens. Make one with `correlator token create USER`.")]
    return [table(rows(tokens))]
