"""Bot games that run in the background while a scenario is edited."""
