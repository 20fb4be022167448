"""Finished analyses: what-ifs, comparisons and briefs."""
