"""From a file's layout to the claims of the default extractor: a denial that was broken in two stays a denial."""

from tests.readers.samples import column, deck, pdf, shape, zipped

START, END = "The auditors found no evidence that", "port fees raised fish prices."
FILES = {
    "spaced.md": f"{START}\n\n{END}",
    "quoted.eml": f"Subject: Fees\n\nThank you.\n\n> {START}\n> {END}\n",
    "broken.html": f"<p>{START}<br>{END}</p>",
    "note.pdf": pdf(column(72, f"^1^{START}", END, size=8)),
    "overleaf.pdf": pdf([(72, 300, START), (72, 100, "^1^They met in May.", 8)], [(72, 600, END)]),
    "boxes.pptx": zipped(deck(shape(START, END))),
}


def test_a_broken_denial_asserts_nothing(kb, tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    kb.ingest(*(tmp_path / name for name in FILES))
    found = [(claim.relative_path, claim.stance, "no evidence" in claim.quote) for claim in kb.claims()]
    assert sorted(found) == [(name, "denied", True) for name in sorted(FILES)]
