"""The channel of notices to the operator's back end."""
