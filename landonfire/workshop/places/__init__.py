"""The built-in world of coasts and towns, and from a place in it to a board."""
