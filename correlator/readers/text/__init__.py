"""Files of prose, read as documents."""
