"""Importing this loads what an ingestion or an upgrade needs, so that a client forked afterwards starts at once."""

import alembic.command  # noqa: F401

from correlator.extract.prose import extract
from correlator.language.words.place_mentions import places_in

extract(["The drought raised food prices."], "en", [None])
places_in("Kenya", "en")
