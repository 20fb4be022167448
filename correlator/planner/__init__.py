"""Question types, strategies, fusion and the evidence pack."""
