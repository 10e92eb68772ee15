"""Learning the game: a first one with a coach, the lessons and the positions."""
