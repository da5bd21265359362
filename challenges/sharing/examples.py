"""Samples for the OpenAPI schema."""

from accounts.api.examples import GUEST, TIME
from accounts.rest.examples import Json
from challenges.attempts.examples import CHALLENGE_ID
from challenges.boards.examples import ATTEMPT_ID, FIGURES
from challenges.deals.examples import DEAL_NAME

CHALLENGE_SUMMARY: Json = DEAL_NAME | {
    "id": CHALLENGE_ID,
    "kind": "shared",
    "title": "Friday lunch",
    "status": "published",
    "verdict": "winnable",
    "url": "https://cards.example/c/m5JdX1qZo7CgU3hP/",
    "opens_at": TIME,
    "closes_at": None,
    "day": None,
    "par": 112,
    "par_final": True,
    "difficulty": "hard",
    "listed": False,
    "creator": GUEST,
    "rematch": None,
}
CHALLENGE: Json = CHALLENGE_SUMMARY | {"to_beat": FIGURES | {"won": True, "attempt": ATTEMPT_ID}}
CHALLENGE_LIST: Json = {"next": None, "results": [CHALLENGE_SUMMARY]}
