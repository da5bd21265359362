from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("challenges", "0007_tournaments"),
    ]

    operations = [
        migrations.AddField(
            model_name="race",
            name="sealed",
            field=models.BooleanField(default=False),
        ),
    ]
