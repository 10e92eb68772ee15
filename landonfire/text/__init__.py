"""A scenario in a player's words, for the screen and for paper."""
