"""The learned reader: a small transformer that finds the links of a sentence in one pass."""
