"""A tournament's rounds as an iCalendar file (RFC 5545)."""

from datetime import UTC, timedelta
from typing import Final

from icalendar import Calendar, Event

from challenges.models import Round, Tournament
from games.variants import get_variant

_REFRESH: Final = timedelta(hours=1)


def as_icalendar(tournament: Tournament, url: str) -> bytes:
    """`url` is the tournament's page. An event keeps its UID, so a moved round replaces itself."""
    calendar = Calendar()
    calendar.add("prodid", "-//Samedeal//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.calendar_name = tournament.name
    calendar.add("refresh-interval", _REFRESH, parameters={"VALUE": "DURATION"})
    for each in tournament.schedule:
        calendar.add_component(_event(each, url))
    return bytes(calendar.to_ical())


def _event(played: Round, url: str) -> Event:
    challenge, event = played.challenge, Event()
    game = get_variant(challenge.variant).name
    event.add("uid", f"{challenge.public_id}@samedeal")
    event.add("sequence", played.revision)
    event.add("dtstamp", played.changed_at.astimezone(UTC))
    event.add("dtstart", challenge.opens_at.astimezone(UTC))
    event.add("dtend", played.closes_at.astimezone(UTC))
    event.add("summary", challenge.title)
    event.add("description", f"{game}: one try, of up to {challenge.minutes} min.\n{url}")
    event.add("url", url)
    event.add("transp", "TRANSPARENT")  # a round that is open all day does not fill the day
    return event
