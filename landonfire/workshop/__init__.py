"""Making a scenario: the parts of the workshop that need no window."""
