from typing import Any

from rest_framework import serializers

from challenges.deals.serializers import strings
from challenges.hints.reviews import Outcome
from games.solver import Verdict


class HintSerializer(serializers.Serializer[Any]):
    verdict = serializers.ChoiceField([verdict.value for verdict in Verdict])
    move = serializers.CharField(allow_null=True)
    undo = serializers.IntegerField(
        allow_null=True, help_text="Undos back to the last position proven winnable."
    )


class SolutionSerializer(serializers.Serializer[Any]):
    moves = strings()


class ReviewSerializer(serializers.Serializer[Any]):
    outcome = serializers.ChoiceField([outcome.value for outcome in Outcome])
    won = serializers.BooleanField()
    move_count = serializers.IntegerField()
    par = serializers.IntegerField(allow_null=True)
    moves = strings(help_text="The moves that stand.")
    last_winnable = serializers.IntegerField(allow_null=True)
    first_lost = serializers.IntegerField(allow_null=True)
    losing_move = serializers.IntegerField(allow_null=True)
    winning_line = strings(help_text="Wins from the position after `last_winnable` moves.")
