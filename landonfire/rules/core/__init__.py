"""What every rule is made of: orders, verbs, questions, systems, modifiers, chits, endings and picks."""
