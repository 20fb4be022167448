"""The factors of a path's potential, as pure functions."""
