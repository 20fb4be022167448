"""What the graph shows unasked: gaps, feedback loops and leverage."""
