"""Who is calling, and by what address, when reverse proxies stand in front."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

Handler = Callable[[HttpRequest], HttpResponseBase]


def trust_configured_proxies(get_response: Handler) -> Handler:
    """Make `REMOTE_ADDR`, the scheme and the port those that the client used."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        meta = request.META
        meta["REMOTE_ADDR"] = client_address(meta)
        if settings.TRUSTED_PROXIES and _hops(meta, "HTTP_X_FORWARDED_PROTO")[0] == "https":
            meta["wsgi.url_scheme"] = "https"
        public = urlsplit(settings.PUBLIC_URL)
        if public.netloc == f"{meta.get('HTTP_HOST')}:{public.port}":  # as from nginx's $host
            meta["HTTP_HOST"] = public.netloc
        return get_response(request)

    return middleware


def client_address(meta: Mapping[str, Any]) -> str:
    """Each proxy appends the address that called it. Anything further left is hearsay."""
    if settings.TRUSTED_PROXIES:
        with suppress(IndexError, ValueError):
            hop = _hops(meta, "HTTP_X_FORWARDED_FOR")[-settings.TRUSTED_PROXIES]
            if hop.startswith("[") or hop.count(":") == 1:  # some proxies add the port
                hop = urlsplit(f"//{hop}").hostname or ""
            return str(ip_address(hop))
    return str(meta.get("REMOTE_ADDR", ""))


def _hops(meta: Mapping[str, Any], header: str) -> list[str]:
    return [hop.strip() for hop in meta.get(header, "").split(",")]
