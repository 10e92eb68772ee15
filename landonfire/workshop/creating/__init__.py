"""New scenarios: from another, from a blank map, or from spreadsheets."""
