"""What the scenario language is made of: effects, conditions, tracks and pending changes."""
