"""Who is calling, and whether over HTTPS, when reverse proxies stand in front."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def trust_configured_proxies(get_response: Handler) -> Handler:
    """Make `REMOTE_ADDR` and the scheme the client's. With no proxy configured, change nothing."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if settings.TRUSTED_PROXIES:
            # Each proxy appends the address that called it. Anything further left is hearsay.
            with suppress(IndexError, ValueError):
                hop = _hops(request, "X-Forwarded-For")[-settings.TRUSTED_PROXIES]
                request.META["REMOTE_ADDR"] = str(ip_address(hop))
            if _hops(request, "X-Forwarded-Proto")[0] == "https":
                request.META["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware


def _hops(request: HttpRequest, header: str) -> list[str]:
    return [hop.strip() for hop in request.headers.get(header, "").split(",")]
