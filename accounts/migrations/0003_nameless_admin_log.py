"""Take names and titles out of the admin's log, which names each row by its number."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.models import TextField, Value
from django.db.models.functions import Concat


def number_the_rows(apps: Apps, schema_editor: object) -> None:
    entries = apps.get_model("admin", "LogEntry").objects
    for kind in apps.get_model("contenttypes", "ContentType").objects.all():
        numbered = Concat(Value(f"{kind.model} "), "object_id", output_field=TextField())
        entries.filter(content_type=kind).update(object_repr=numbered)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_withdrawn_names_and_password_form"),
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
    ]

    operations = [migrations.RunPython(number_the_rows, migrations.RunPython.noop)]
