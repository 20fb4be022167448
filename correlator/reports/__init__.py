"""Watchlists, their runs and what changed between them."""
