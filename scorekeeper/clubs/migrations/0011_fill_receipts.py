import hashlib
import json
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

DIGEST = r"^[0-9a-f]{64}$"  # a write without a key stored a shorter, random one


def fill(apps: Apps, schema_editor: object) -> None:
    receipt = apps.get_model("clubs", "ClubReceipt")
    for name in ("Draw", "ClubEvening", "TabPayment"):
        rows = apps.get_model("clubs", name).objects.filter(key__regex=DIGEST).order_by("pk")
        receipt.objects.bulk_create(
            (
                receipt(club_id=row.club_id, key=row.key, result=row.pk)
                for row in rows.only("club", "key")
            ),
            ignore_conflicts=True,
        )
    # A bonus stored its guard's key, and a receipt holds the digest of that.
    bonus: Any = apps.get_model("clubs", "Bonus")
    bonuses = bonus.objects.filter(key__regex=DIGEST).order_by("pk")
    receipt.objects.bulk_create(
        receipt(club_id=club, key=hashlib.sha256(json.dumps([key]).encode()).hexdigest())
        for club, key in bonuses.values_list("club", "key")
    )


class Migration(migrations.Migration):
    dependencies = [("clubs", "0010_receipts")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
