from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F, Q


def fill(apps: Apps, schema_editor: object) -> None:
    """Without a couple, what a seat owes is its own. The other evenings are read again."""
    apps.get_model("clubs", "Seat").objects.update(own_cents=F("owed_cents"))
    kitty = Q(session__kitty=True) | Q(session__payments__payer="") | Q(session__payments__payee="")
    evenings = apps.get_model("clubs", "ClubEvening").objects.exclude(session=None)
    evenings.filter(kitty | ~Q(session__households=[])).update(version=-1)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0006_kitty_and_households")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
