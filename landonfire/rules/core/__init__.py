"""What every rule is made of: systems, modifiers, orders, verbs, questions, endings and picks."""
