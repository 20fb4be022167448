"""Graph files and causal maps, read as objects and claims."""
