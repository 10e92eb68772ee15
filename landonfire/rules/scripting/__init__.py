"""The rules that a scenario adds as data: triggers, traits and objectives (section 11)."""
