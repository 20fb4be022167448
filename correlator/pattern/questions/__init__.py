"""Reading a question from its words alone: its kind, its ends, its periods and its places."""
