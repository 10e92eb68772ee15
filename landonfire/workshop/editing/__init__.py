"""The changes that a designer can make, and the checks on them."""
