"""Bring the rows of format 1 up to date."""

from typing import Any

from django.db import migrations
from django.db.models import Exists, F, OuterRef, Subquery

from games.decks import code_of
from games.shuffle import shuffled_deck

BATCH = 500


def give_deals_their_codes(apps: Any, schema_editor: Any) -> None:
    Deal = apps.get_model('challenges', 'Deal')
    last = 0
    while deals := list(Deal.objects.filter(pk__gt=last).only('seed').order_by('pk')[:BATCH]):
        for deal in deals:
            deal.code = code_of(shuffled_deck(deal.seed))
        Deal.objects.bulk_update(deals, ['code'])
        last = deals[-1].pk


def note_what_has_happened_to_deals(apps: Any, schema_editor: Any) -> None:
    Deal, Assist, Job, ShownSolution = (
        apps.get_model('challenges', name) for name in ('Deal', 'Assist', 'Job', 'ShownSolution')
    )
    # Format 1 does not say why a deal is unknown, nor what help a player was given.
    Deal.objects.filter(verdict='unknown').update(crashed=True)
    helped = Deal.objects.filter(pk__in=Assist.objects.values('deal')).exclude(solution='')
    shown = [ShownSolution(deal_id=pk, moves=moves) for pk, moves in helped.values_list('pk', 'solution')]
    ShownSolution.objects.bulk_create(shown, batch_size=BATCH)
    Job.objects.filter(kind='polish').update(kind='par')


def drop_hints(apps: Any, schema_editor: Any) -> None:
    """They were filed under another key. An answer kept without its waypoints would hold no move."""
    apps.get_model('challenges', 'Waypoint').objects.all().delete()
    apps.get_model('challenges', 'Analysis').objects.all().delete()


def copy_figures_to_standings(apps: Any, schema_editor: Any) -> None:
    Attempt, Standing = (apps.get_model('challenges', name) for name in ('Attempt', 'Standing'))
    result = Attempt.objects.filter(pk=OuterRef('attempt'))
    figures = ('won', 'score', 'move_count', 'assisted')
    Standing.objects.update(**{name: Subquery(result.values(name)) for name in figures})


def count_assisted_days(apps: Any, schema_editor: Any) -> None:
    Challenge, Standing, Total = (
        apps.get_model('challenges', name) for name in ('Challenge', 'Standing', 'Total')
    )
    for pk, variant, day in Challenge.objects.exclude(day=None).values_list('pk', 'variant', 'day'):
        assisted = Standing.objects.filter(board=f'challenge:{pk}', player=OuterRef('player'), assisted=True)
        for ranking in (0, 1):  # the totalled rankings that admit an assisted result
            stands = assisted.alias(bit=F('rankings').bitand(1 << ranking)).exclude(bit=0)
            totals = Total.objects.filter(Exists(stands), month=f'{variant} {day:%Y-%m}', ranking=ranking)
            totals.update(assisted=F('assisted') + 1)


class Migration(migrations.Migration):
    dependencies = [('challenges', '0002_decks_and_rankings')]

    operations = [
        migrations.RunPython(give_deals_their_codes),
        migrations.RunPython(note_what_has_happened_to_deals),
        migrations.RunPython(drop_hints),
        migrations.RunPython(copy_figures_to_standings),
        migrations.RunPython(count_assisted_days),
    ]
