"""The state of one game: entities and their components, chance, and reports of change."""
