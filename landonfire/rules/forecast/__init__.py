"""What a player can work out: routes, exact odds and warnings, from the rules' own functions."""
