"""What the window shows, and offers, for the optional rules."""
