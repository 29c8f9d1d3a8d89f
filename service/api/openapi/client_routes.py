"""What the client libraries know of each route."""

from service.api.framework.operations import EVENT_STREAM, PATH_ARGUMENT, Operation
from service.api.routes import OPERATIONS

CLIENT_OPERATIONS = [each for each in OPERATIONS.values() if not each.opens_socket]
"""A library opens the socket by itself."""


def client_route(operation: Operation) -> dict[str, object]:
    answer = "json"
    if isinstance(operation.answer, str):
        answer = "stream" if operation.answer == EVENT_STREAM else "bytes"
    return {
        "id": operation.name,
        "method": operation.method,
        "path": PATH_ARGUMENT.sub(r"{\2}", operation.path),
        "answer": answer,
    }
