"""Giving claims and passages their places, whichever extractor or reader made them."""
