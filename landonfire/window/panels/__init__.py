"""The panels of the left and right columns."""
