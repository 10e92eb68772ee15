"""The designer's tools: situations and simulations."""
