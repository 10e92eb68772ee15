"""The sentences that describe a scenario and a game, for the screen and for paper."""
