"""Following changes as they are stored. It knows no transport."""
