"""The Celery app, its tasks, and the clock that feeds them."""
