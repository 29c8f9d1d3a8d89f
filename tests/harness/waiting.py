"""Tests wait for conditions, never for time."""

import time


def wait_for(condition, what="", seconds=30):
    """The first truthy value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what or condition}."
        time.sleep(0.02)
    return value
