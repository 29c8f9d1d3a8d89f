"""The service around the game: its store, use cases, HTTP API and command line."""
