"""The reading methods, offered to AI assistants."""
