"""What an operator sees of a request on any transport: its metrics and its log line."""

from service.infra.json_logging import log_request
from service.infra.keys import is_id
from service.infra.metrics import Metrics

_ROUTINE = ("check_alive", "check_ready", "get_metrics", "other")


def record_request(
    metrics: Metrics, operation: str, status: int, seconds: float, game_id: str, waits: bool
) -> None:
    """`waits` is for a long poll, whose time tells nothing. No path is logged."""
    metrics.count_request(
        operation, status, None if waits or operation == "list_events" else seconds
    )
    if operation not in _ROUTINE or status >= 400:
        facts = {"operation": operation, "status": status, "ms": round(1000 * seconds, 1)}
        if is_id(game_id):
            facts["game_id"] = game_id
        log_request(facts)
