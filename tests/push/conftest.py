import pytest

from service.infra import http_client
from tests.harness.client import ok
from tests.harness.stack import Stack
from tests.push.stand_ins import Services


@pytest.fixture(scope="session")
def services(tmp_path_factory):
    return Services(tmp_path_factory.mktemp("push"))


@pytest.fixture(scope="session")
def stack(services):
    """It sends to the stand-ins, none of which may have had to refuse a request."""
    with Stack(**services.settings) as shared:
        shared.env["SSL_CERT_FILE"] = services.certificate
        shared.start_worker("push").start_worker("housekeeping").start().wait_for_worker("push")
        services.web.server_key = ok(shared.spectator().get("/v1/server"))["web_push_key"]
        yield shared
        assert '"level": "error"' not in shared.logs()
        assert [it for service in services.all for it in service.refusals] == []


@pytest.fixture
def own_services(tmp_path, monkeypatch):
    """Stand-ins that this process trusts, and so does any that it starts."""
    made = Services(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", made.certificate)
    http_client._certificates.cache_clear()
    yield made
    http_client._certificates.cache_clear()


@pytest.fixture(params=["apns", "fcm", "web"])
def service(request, services):
    return getattr(services, request.param)
