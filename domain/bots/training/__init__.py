"""Deals for training a bot: fast, and seen and played in numbers."""
