"""What every operation relies on, whatever its transport: its declaration, checks and answers."""
