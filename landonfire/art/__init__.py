"""The game’s own drawings as SVG, for the window and the kit, in the dress of each period."""
