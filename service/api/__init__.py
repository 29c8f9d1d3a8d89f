"""The API. Routes only translate: a schema, one call and a view."""
