"""Read claims from Polish prose."""
