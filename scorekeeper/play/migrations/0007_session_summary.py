from collections import Counter, defaultdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations, models


def fill(apps: Apps, schema_editor: object) -> None:
    sessions, hands = (apps.get_model("play", name).objects for name in ("Session", "Hand"))
    for pk in list(sessions.values_list("pk", flat=True)):
        rows = hands.filter(session=pk).select_related("contract", "outcome").order_by("position")
        records: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for hand in rows:
            if hand.kind in ("call", "deal", "scores"):
                _count(records, hand)
        last_row_at = max((hand.played_at for hand in rows if hand.played_at), default=None)
        sessions.filter(pk=pk).update(records=records, last_row_at=last_row_at)


def _count(records: defaultdict[str, Counter[str]], hand: Any) -> None:
    """A copy of the counting at this release, so that later changes to it cannot reach here."""
    payouts = {key: hand.payouts[key] for key in hand.seats if key in hand.payouts}
    for key, payout in payouts.items():
        roles, won = ["hands"], payout * len(payouts) > sum(payouts.values())
        if hand.kind == "call":
            contract, outcome = hand.contract, hand.outcome
            if key == contract.caller:
                roles += ["calls"] if contract.partners else ["calls", "alone"]
            else:
                roles += ["as_partner" if key in contract.partners else "as_defender"]
            won = outcome.verdict == ("lost" if "as_defender" in roles else "won")
            records[key]["cappotti"] += won and outcome.was_cappotto
        elif hand.kind == "deal" and payout:
            records[key].update(games=1, games_won=int(payout > 0))
        for role in roles:
            records[key].update({role: 1, f"{role}_won": int(won)})
        if payout > records[key]["best_payout"]:
            records[key]["best_payout"], records[key]["best_row"] = payout, hand.position


class Migration(migrations.Migration):
    dependencies = [("play", "0006_hosted_tables")]

    operations = [
        migrations.RenameField("change", "restores", "takes_back"),
        migrations.AddField("session", "records", models.JSONField(default=dict)),
        migrations.AddField("session", "last_row_at", models.DateTimeField(null=True)),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
