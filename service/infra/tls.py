"""TLS to the nodes of a cluster, which tell each other's addresses and seldom their names."""

import ssl
from typing import Any

import redis


class ClusterTlsConnection(redis.SSLConnection):
    """A node's certificate must be for the address that it announces, or for the cluster's name."""

    def __init__(self, name: str, **options: Any) -> None:
        super().__init__(**options)
        self._address, self._cluster_name = self.host, name
        self._certified_as = self._address

    def _connect(self) -> Any:
        try:
            return super()._connect()  # type: ignore[no-untyped-call]
        except ssl.SSLCertVerificationError:
            was_address = self._certified_as == self._address
            self._certified_as = self._cluster_name if was_address else self._address
            return super()._connect()  # type: ignore[no-untyped-call]

    def _wrap_socket_with_ssl(self, sock: Any) -> Any:
        self.host = self._certified_as  # redis-py has no option for the name that it verifies
        try:
            return super()._wrap_socket_with_ssl(sock)  # type: ignore[no-untyped-call]
        finally:
            self.host = self._address
