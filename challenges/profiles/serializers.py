from typing import Any

from rest_framework import serializers

from accounts.api.serializers import PlayerSerializer


class BestsSerializer(serializers.Serializer[Any]):
    variant = serializers.CharField()
    played = serializers.IntegerField()
    wins = serializers.IntegerField()
    score = serializers.IntegerField(allow_null=True)
    move_count = serializers.IntegerField(allow_null=True)
    seconds = serializers.FloatField(allow_null=True)


class CalendarDaySerializer(serializers.Serializer[Any]):
    day = serializers.DateField()
    won = serializers.BooleanField()


class ProfileSerializer(serializers.Serializer[Any]):
    player = PlayerSerializer()
    joined_at = serializers.DateTimeField(source="player.date_joined")
    played = serializers.IntegerField()
    wins = serializers.IntegerField()
    win_rate = serializers.FloatField(allow_null=True)
    current_streak = serializers.IntegerField()
    best_streak = serializers.IntegerField()
    bests = BestsSerializer(many=True)
    calendar = CalendarDaySerializer(many=True)
