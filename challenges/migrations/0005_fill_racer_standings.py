"""Fill in where each stored racer stands."""

from typing import Any

from django.db import migrations


def store_standings(apps: Any, _: Any) -> None:
    """A racer's first win counts, or else their latest attempt."""
    attempts = apps.get_model("challenges", "Attempt").objects.filter(voided=False, late=False)
    started = apps.get_model("challenges", "Race").objects.exclude(challenge=None)
    for race in list(started.select_related("challenge")):
        for racer in race.racers.all():
            own = attempts.filter(challenge=race.challenge, player=racer.player_id)
            first_win = own.filter(won=True).order_by("finished_at", "pk").first()
            if attempt := first_win or own.order_by("pk").last():
                racer.attempt, racer.cards_home = attempt, attempt.cards_home
                racer.won, racer.finished_at = attempt.won, attempt.finished_at
                racer.save()
        ends = list(
            race.racers.filter(player__is_active=True).values_list("finished_at", flat=True)
        )
        if ends and all(ends):
            race.all_done_at = min(max(ends), race.challenge.closes_at)
            race.save()


class Migration(migrations.Migration):
    dependencies = [("challenges", "0004_racer_standings")]

    operations = [migrations.RunPython(store_standings, migrations.RunPython.noop)]
