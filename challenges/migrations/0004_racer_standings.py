import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0003_fill_decks_and_rankings"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="all_done_at",
            field=models.DateTimeField(
                blank=True, help_text="When the last racer won or gave up.", null=True
            ),
        ),
        migrations.AddField(
            model_name="racer",
            name="attempt",
            field=models.ForeignKey(
                blank=True,
                help_text="Their first win, or else their latest try.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="challenges.attempt",
            ),
        ),
        migrations.AddField(
            model_name="racer",
            name="cards_home",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="racer",
            name="finished_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="racer",
            name="won",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="racer",
            name="player",
            field=models.ForeignKey(
                blank=True,
                help_text="Null for one who earned a place, and has since been deleted.",
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="races",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
