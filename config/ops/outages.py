"""While the database is away, tell clients to come back instead of failing."""

import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from config.api.errors import problem
from config.api.middleware import PREFIX

_RETRY = {"Retry-After": "2", "Cache-Control": "no-store"}

logger = logging.getLogger(__name__)


def database_unavailable() -> JsonResponse:
    response = problem(503, "The database cannot be reached. Try again in a moment.")
    for header, value in _RETRY.items():
        response[header] = value
    return response


class DatabaseOutages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        logger.warning("The database is unavailable: %s", error)
        if request.path.startswith(PREFIX):
            return database_unavailable()
        return HttpResponse(render_to_string("500.html"), status=503, headers=_RETRY)
