"""Deals named by a code, and room for more rankings. The next migration fills the new columns."""

import django.db.models.deletion
from django.db import migrations, models
from django.db.models.lookups import GreaterThan


class Migration(migrations.Migration):
    dependencies = [('challenges', '0001_initial')]

    operations = [
        # Deals
        migrations.RenameField('deal', 'polished', 'par_final'),
        migrations.AlterField('deal', 'seed', models.BigIntegerField(blank=True, null=True, help_text='Null if its code names it.')),
        migrations.AddField('deal', 'code', models.CharField(default='', max_length=52, help_text='Its cards, in dealing order.'), preserve_default=False),
        migrations.AddField('deal', 'crashed', models.BooleanField(default=False, help_text='Unknown only because workers failed.')),
        migrations.AddField('deal', 'reusable', models.BooleanField(default=False, help_text='Handed out before, for free play.')),
        migrations.AddConstraint('deal', models.UniqueConstraint(condition=models.Q(seed=None), fields=('variant', 'code'), name='one_deal_a_code')),
        migrations.AddIndex('deal', models.Index(fields=['code'], name='deal_cards')),
        migrations.AddIndex('deal', models.Index(condition=models.Q(reusable=True), fields=['variant', 'id'], name='deal_reusable')),
        migrations.CreateModel('ShownSolution', [
            ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
            ('moves', models.TextField()),
            ('deal', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='challenges.deal')),
        ]),
        migrations.AlterField('job', 'kind', models.CharField(max_length=10, choices=[
            ('tag', 'Tag a deal'),
            ('par', "Shorten a deal's solution"),
            ('daily', "Find a day's deal"),
            ('find', "Find a challenge's deal"),
            ('fill', "Fill a variant's pool"),
            ('analyse', 'Work out a hint or a review'),
        ])),
        # Challenges and attempts
        migrations.AddField('challenge', 'ranks_makers_best', models.BooleanField(default=False, help_text="Its board also holds its maker's earlier results on its deal.")),
        migrations.AddField('attempt', 'start_mark', models.CharField(blank=True, max_length=60, help_text='See attempts/stopwatch.py.')),
        # Standings
        migrations.RemoveIndex('standing', 'standing_by_score'),
        migrations.RemoveIndex('standing', 'standing_by_moves'),
        migrations.RemoveIndex('standing', 'standing_by_time'),
        migrations.RenameField('standing', 'views', 'rankings'),
        migrations.AlterField('standing', 'rankings', models.BigIntegerField(help_text='One bit for each ranking in which it is the best.')),
        migrations.AddField('standing', 'won', models.BooleanField(default=False)),
        migrations.AddField('standing', 'score', models.IntegerField(default=0)),
        migrations.AddField('standing', 'move_count', models.IntegerField(default=0)),
        migrations.AddField('standing', 'assisted', models.BooleanField(default=False)),
        migrations.AddIndex('standing', models.Index(
            condition=models.Q(GreaterThan(models.F('rankings').bitand(0x00F), 0)),
            fields=['board', 'by_score', 'finished_at', 'attempt', 'rankings'],
            name='standing_by_score',
        )),
        migrations.AddIndex('standing', models.Index(
            condition=models.Q(GreaterThan(models.F('rankings').bitand(0x0F0), 0)),
            fields=['board', 'by_moves', 'finished_at', 'attempt', 'rankings'],
            name='standing_by_moves',
        )),
        migrations.AddIndex('standing', models.Index(
            condition=models.Q(GreaterThan(models.F('rankings').bitand(0xF00), 0)),
            fields=['board', 'by_time', 'finished_at', 'attempt', 'rankings'],
            name='standing_by_time',
        )),
        # Tallies and totals
        migrations.RemoveConstraint('tally', 'one_tally_a_bucket'),
        migrations.RenameField('tally', 'view', 'ranking'),
        migrations.AddConstraint('tally', models.UniqueConstraint(fields=('board', 'ranking', 'bucket'), name='one_tally_a_bucket')),
        migrations.RemoveIndex('total', 'total_ranking'),
        migrations.RemoveConstraint('total', 'one_total_a_month'),
        migrations.RenameField('total', 'view', 'ranking'),
        migrations.AddField('total', 'assisted', models.SmallIntegerField(default=0, help_text='Days whose result was assisted.')),
        migrations.AddIndex('total', models.Index(fields=['month', 'ranking', '-wins', '-score', 'move_count', 'player'], name='total_ranking')),
        migrations.AddConstraint('total', models.UniqueConstraint(fields=('player', 'month', 'ranking'), name='one_total_a_month')),
    ]
