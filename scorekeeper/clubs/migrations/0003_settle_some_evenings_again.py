from django.apps.registry import Apps
from django.db import migrations
from django.db.models import Q

from scorekeeper.settling.amounts import WHOLE_CURRENCIES


def summarise_again(apps: Apps, schema_editor: object) -> None:
    """Costs now count without a stake, and yen are rounded to whole units."""
    costs_alone = Q(session__stake_cents=None, session__costs__isnull=False)
    # What the tab has begun to collect stays as it was, or a paid tab would open again.
    whole = Q(currency__in=WHOLE_CURRENCIES, session__on_tab=False)
    evenings = apps.get_model("clubs", "ClubEvening").objects
    evenings.filter(costs_alone | whole).update(version=-1)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0002_delete_tally"), ("play", "0004_costs_for_the_last_places")]

    operations = [migrations.RunPython(summarise_again, migrations.RunPython.noop)]
