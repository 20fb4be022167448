"""Objects and links, derived from the claims in a scope and the verdicts on them."""
