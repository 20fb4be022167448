"""Tables, read as objects and claims."""
