from collections import defaultdict

from django.apps.registry import Apps
from django.db import migrations, models


def fill(apps: Apps, schema_editor: object) -> None:
    hands = apps.get_model("play", "Hand").objects.filter(kind__in=("call", "deal", "scores"))
    players: defaultdict[int, set[str]] = defaultdict(set)
    for session_id, payouts, seats in hands.values_list("session", "payouts", "seats").iterator():
        players[session_id].update(payouts or seats)
    sessions = apps.get_model("play", "Session").objects
    for session_id, keys in players.items():
        sessions.filter(pk=session_id).update(have_played=sorted(keys))


class Migration(migrations.Migration):
    dependencies = [("play", "0004_costs_for_the_last_places")]

    operations = [
        migrations.AddField("session", "have_played", models.JSONField(default=list)),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
