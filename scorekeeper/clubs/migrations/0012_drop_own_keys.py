from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0011_fill_receipts")]

    operations = [
        migrations.RemoveConstraint("bonus", "one_bonus_per_key"),
        migrations.RemoveConstraint("draw", "one_draw_per_key"),
        migrations.RemoveConstraint("tabpayment", "one_tab_payment_per_key"),
        migrations.RemoveField("bonus", "key"),
        migrations.RemoveField("clubevening", "key"),
        migrations.RemoveField("draw", "key"),
        migrations.RemoveField("draw", "made_at"),
        migrations.RemoveField("tabpayment", "key"),
        migrations.RenameField("club", "payments_made", "tab_version"),
    ]
