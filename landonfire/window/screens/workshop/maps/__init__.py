"""The editor's map, and the map of the world from which a place is chosen."""
