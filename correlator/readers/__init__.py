"""A file becomes documents, or objects and claims. One format a module."""
