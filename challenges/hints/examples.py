"""Samples for the OpenAPI schema."""

from accounts.rest.examples import Json

REVIEW: Json = {
    "outcome": "winnable",
    "won": False,
    "move_count": 1,
    "par": 112,
    "moves": ["draw"],
    "last_winnable": 1,
    "first_lost": None,
    "losing_move": None,
    "winning_line": ["draw", "draw"],
}
