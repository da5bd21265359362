"""Each player's running totals for a month, so that its table never has to add up its boards."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from datetime import date
from typing import Final, TypeAlias

from accounts.models import Player
from challenges.boards import writes
from challenges.boards.rankings import DEFAULT_RANKING, RANKINGS, challenge_board
from challenges.models import Challenge, Standing, Total

Sums: TypeAlias = Counter[tuple[int, str, int, str]]  # by player, month, ranking and column
Months: TypeAlias = Mapping[str, str]  # the month in which each daily's board counts

COLUMNS: Final = ("played", "wins", "score", "move_count", "assisted")
TOTALLED_RANKINGS: Final = [
    ranking for ranking in RANKINGS if ranking.order == DEFAULT_RANKING.order
]


def month_name(variant: str, day: date) -> str:
    return f"{variant} {day:%Y-%m}"


def months_of(challenges: Iterable[Challenge | None]) -> Months:
    return {
        challenge_board(each.pk): month_name(each.variant, each.day)
        for each in challenges
        if each and each.day
    }


def months_played_by(players: Iterable[Player], deals: Collection[int] | None = None) -> Months:
    dailies = Challenge.objects.filter(day__isnull=False, attempts__player__in=players)
    if deals is not None:
        dailies = dailies.filter(deal__in=deals)
    return months_of(dailies.only("variant", "day").distinct())


def sums_of(standings: Iterable[Standing], months: Months) -> Sums:
    """What these standings add to the totals."""
    sums: Sums = Counter()
    for standing in standings:
        if month := months.get(standing.board):
            moves = standing.move_count if standing.won else 0
            amounts = (1, int(standing.won), standing.score, moves, int(standing.assisted))
            for ranking in TOTALLED_RANKINGS:
                if standing.rankings & ranking.bit:
                    sums.update(_spread((standing.player_id, month, ranking.number), amounts))
    return sums


def stored(player: Player) -> Sums:
    sums: Sums = Counter()
    rows = Total.objects.filter(player=player).values_list("month", "ranking", *COLUMNS)
    for month, ranking, *amounts in rows:
        sums.update(_spread((player.pk, month, ranking), amounts))
    return sums


def add(changes: Sums) -> None:
    rows = {key[:-1] for key in changes}
    amounts = [(*row, *(changes[*row, column] for column in COLUMNS)) for row in rows]
    writes.add(Total, ("player_id", "month", "ranking"), COLUMNS, amounts)
    if shrunk := {row[0] for row in rows if changes[*row, "played"] < 0}:
        Total.objects.filter(player__in=shrunk, played=0).delete()


def _spread(row: tuple[int, str, int], amounts: Iterable[int]) -> Sums:
    return Counter({(*row, column): n for column, n in zip(COLUMNS, amounts, strict=True)})
