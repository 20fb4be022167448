"""A question becomes a steering pattern, and its ends become objects."""
