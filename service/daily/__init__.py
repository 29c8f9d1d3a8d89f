"""The game of the day. Each player has cards of their own, and is scored against a par."""
