"""Friends, who of them is online, and reactions at a table."""
