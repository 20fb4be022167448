import json

from tests.public_surface import PINNED, surface


def test_the_public_names_options_routes_and_fields_are_those_pinned(kb):
    """Adding to them is for good, and changing or removing one breaks users' programs."""
    assert surface(kb) == json.loads(PINNED.read_text(encoding="utf-8"))
