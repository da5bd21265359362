"""`Authorization: Bearer TOKEN`."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, NotAuthenticated
from rest_framework.request import Request

from accounts.models import Player, Token
from accounts.rest.problems import Forbidden
from accounts.services import find_token
from accounts.sessions import current_player


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Player, Token] | None:
        words = request.headers.get("Authorization", "").split()
        # Other schemes are left alone: a reverse proxy may use Basic in front of the site.
        if not words or words[0].lower() != "bearer":
            return None
        token = find_token(words[1]) if len(words) == 2 else None
        if token is None:
            raise AuthenticationFailed("That token is unknown or has been revoked.")
        if not token.player.is_active:
            raise Forbidden("This player has been banned.")
        return token.player, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "Get one from `POST guests/`."}


def caller(request: Request) -> Player:
    """Return the player who sent the request, or refuse it."""
    player = current_player(request)
    if player is None:
        raise NotAuthenticated
    return player
