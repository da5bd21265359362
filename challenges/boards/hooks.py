from accounts import hooks
from accounts.models import Player
from challenges.boards import index
from challenges.boards.rankings import RANKINGS
from challenges.models import Standing


@hooks.status_changed.register
def follow_status(player: Player) -> None:
    """Only the lifting of a ban, which is an operator's doing, has to read the player's results."""
    if not player.is_active:
        index.remove(player)
    elif not Standing.objects.filter(player=player).exists():
        index.reindex(player)
    elif player.is_bot:
        index.remove(player, [each for each in RANKINGS if each.division == "unassisted"])
