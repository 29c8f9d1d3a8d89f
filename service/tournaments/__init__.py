"""Duplicate tournaments. They react to their games, which do not know of them."""
