import pytest

from games.replay import replay
from games.solver import Budget, Outcome, Verdict, review
from games.solver.review import find_turning_point
from games.variants import VARIANTS
from tests.vectors import a_win

AGNES = VARIANTS["agnes-sorel"]


def start_of_a_win(variant, moves):
    win = a_win(variant.key)
    return replay(variant, variant.opening(win["seed"]), win["moves"][:moves])


def wins(game, point):
    return replay(game.variant, game.positions[point.last_winnable], point.line).position.won


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_a_game_that_can_still_be_won_has_no_losing_move(variant):
    game = start_of_a_win(variant, -20)
    point = find_turning_point(game, Budget())
    assert (point.last_winnable, point.first_lost) == (len(game.moves), None)
    assert wins(game, point)


def test_a_won_game_needs_no_line():
    game = start_of_a_win(AGNES, None)
    assert find_turning_point(game, Budget()) == (len(game.moves), None, [])


def test_the_draw_that_threw_a_game_away_is_found():
    game = start_of_a_win(AGNES, 10)
    while game.position.stock:
        game.play("draw")
    point = find_turning_point(game, Budget(seconds=30))
    assert point.first_lost == point.last_winnable + 1
    assert point.last_winnable >= 10
    assert wins(game, point)


@pytest.fixture
def review_of(monkeypatch):
    """Reviews a game whose positions have given verdicts and costs, on a clock that is counted."""

    def run(verdicts, seconds):
        game = start_of_a_win(AGNES, len(verdicts) - 1)
        spent = []

        def solve(variant, position, budget):
            verdict, cost = verdicts[game.positions.index(position)]
            spent.append(min(cost, budget.seconds))
            return Outcome(verdict if cost <= budget.seconds else UNKNOWN, [], 0, spent[-1] * 1000)

        monkeypatch.setattr(review, "solve", solve)
        monkeypatch.setattr(review, "shorten", lambda *_: Outcome(Verdict.WINNABLE, [], 0, 0))
        point = find_turning_point(game, Budget(seconds))
        assert sum(spent) <= seconds
        return point.last_winnable, point.first_lost

    return run


UNKNOWN = Verdict.UNKNOWN
WON, LOST, HOPELESS = (Verdict.WINNABLE, 0.001), (Verdict.UNWINNABLE, 0.001), (UNKNOWN, 1e9)


@pytest.mark.parametrize("last_winnable", range(8))
def test_the_losing_move_is_found_wherever_it_is(review_of, last_winnable):
    verdicts = [WON if index <= last_winnable else LOST for index in range(9)]
    assert review_of(verdicts, seconds=1) == (last_winnable, last_winnable + 1)


@pytest.mark.parametrize(
    ("verdicts", "expected"),
    [
        ([LOST] * 5, (None, 0)),
        ([HOPELESS] * 5, (None, None)),
        ([WON] * 10 + [HOPELESS] * 9 + [LOST] * 10, (9, 19)),
        ([WON] * 10 + [HOPELESS] * 9, (9, None)),
        ([HOPELESS] * 10 + [LOST] * 3, (None, 10)),
        ([WON] * 3 + [HOPELESS] * 3 + [WON, LOST, LOST], (6, 7)),
    ],
)
def test_only_what_was_proven_is_claimed(review_of, verdicts, expected):
    assert review_of(verdicts, seconds=1) == expected


def test_a_larger_budget_closes_the_gap(review_of):
    verdicts = [WON] * 6 + [(Verdict.UNWINNABLE, 2)] + [LOST] * 6
    assert review_of(verdicts, seconds=1) == (5, 7)
    assert review_of(verdicts, seconds=10) == (5, 6)
