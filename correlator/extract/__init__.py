"""Text becomes claims, and names become objects."""
