"""/healthz, /readyz and /metrics."""

from django.conf import settings
from django.db import Error, ProgrammingError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST

from config.api.errors import problem
from config.ops.monitoring import metrics
from config.ops.outages import database_unavailable
from config.ops.proxies import Handler


def answer_probes(get_response: Handler) -> Handler:
    """Answer ahead of the host check and the HTTPS redirect: probes call by internal addresses."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        path = request.path.removesuffix("/")
        if path == "/healthz":
            return JsonResponse({"status": "alive"})
        if path == "/readyz":
            return _readiness()
        if path == "/metrics" and _may_read_metrics(request):
            return HttpResponse(metrics.exposition(), content_type=CONTENT_TYPE_LATEST)
        return get_response(request)

    return middleware


def _readiness() -> HttpResponse:
    """Only the database counts: people can play, submit and read boards without the rest."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
    except ProgrammingError:
        return problem(503, "The database has no tables yet. Run `samedeal migrate`.")
    except Error:
        return database_unavailable()
    return JsonResponse({"status": "ready"})


def _may_read_metrics(request: HttpRequest) -> bool:
    offered = request.headers.get("Authorization", "").encode(errors="replace")
    token = settings.METRICS_TOKEN
    return bool(token) and constant_time_compare(offered, f"Bearer {token}")
