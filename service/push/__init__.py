"""The channel of notices to players' phones and browsers."""
