"""Matching the words of a question to claims by meaning, and putting the claims together into stories."""
