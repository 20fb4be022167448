"""The three walkers, which find the best chains in PostgreSQL, in memory and in Neo4j."""
