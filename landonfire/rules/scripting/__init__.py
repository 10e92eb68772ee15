"""What a scenario adds in its own words: triggers, traits and objectives (section 11)."""
