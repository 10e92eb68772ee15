"""The designer's tools: situations, batches of games, and what is made of them."""
