"""The operations over HTTP, with Flask."""
