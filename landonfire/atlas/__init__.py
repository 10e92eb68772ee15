"""The projection and the base map, as SVG, for the window and for reports."""
