"""The explorer and the JSON API."""
