"""What fills the window. Screens stack: the top one takes the input."""
