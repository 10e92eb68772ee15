"""The right column: how the war stands, what is coming, and what has happened."""
