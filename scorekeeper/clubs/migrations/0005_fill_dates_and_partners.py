from django.apps.registry import Apps
from django.db import migrations
from django.db.models import F


def fill(apps: Apps, schema_editor: object) -> None:
    """Every table stays on the night that it had, also one from the small hours."""
    apps.get_model("clubs", "ClubEvening").objects.update(sheet_date=F("played_on"))
    seats = apps.get_model("clubs", "Seat").objects
    by_count: dict[int, list[int]] = {}
    for pk, rates in seats.values_list("pk", "rates").iterator():
        if "partner" in rates:
            by_count.setdefault(rates["partner"][1], []).append(pk)
    for count, ids in by_count.items():
        for start in range(0, len(ids), 500):
            seats.filter(pk__in=ids[start : start + 500]).update(as_partner=count)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0004_nights_results_and_formulas")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
