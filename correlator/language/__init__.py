"""Natural language: models, and knowledge of words."""
