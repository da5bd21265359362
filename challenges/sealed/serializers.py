from typing import Any

from rest_framework import serializers

from challenges.deals import secrecy
from challenges.deals.inputs import MovesSerializer
from challenges.deals.serializers import PositionSerializer, strings
from challenges.sealed.service import State


class SealedMovesSerializer(MovesSerializer):
    def get_fields(self) -> dict[str, Any]:
        before = serializers.IntegerField(
            min_value=0, help_text="How many tokens come before these."
        )
        return {"from": before} | super().get_fields()


class StateSerializer(serializers.Serializer[State]):
    """A sealed game as it stands, for its owner."""

    count = serializers.IntegerField(help_text="Tokens stored: the next request's `from`.")
    position = PositionSerializer(help_text='With "??" for each card that you have never seen.')
    legal_moves = strings()
    can_undo = serializers.BooleanField()
    score = serializers.IntegerField()
    move_count = serializers.IntegerField()
    won = serializers.BooleanField()
    finished = serializers.BooleanField()
    ends_at = serializers.DateTimeField()


class StateWithMovesSerializer(StateSerializer):
    moves = strings(help_text="Every token stored.")


def state_json(state: State) -> dict[str, Any]:
    """What `StateSerializer` describes, at a fraction of its cost: this answers every move."""
    attempt, position = state.attempt, state.position
    return {
        "count": attempt.revision,
        "position": secrecy.position_for(attempt.player, attempt, position),
        "legal_moves": [] if attempt.finished else attempt.deal.rules.legal_moves(position),
        "can_undo": state.can_undo,
        "score": position.score,
        "move_count": state.move_count,
        "won": position.won,
        "finished": attempt.finished,
        "ends_at": attempt.ends_at,
    }
