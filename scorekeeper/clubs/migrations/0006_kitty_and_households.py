import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0005_fill_dates_and_partners"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="kitty",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="settles_through",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="settles_for",
                to="clubs.member",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="kitty_cents",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="kitty_paid_cents",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="own_cents",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="seat",
            name="settles_through",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="clubs.member",
            ),
        ),
        migrations.AddField(
            model_name="tabpayment",
            name="label",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AlterField(
            model_name="tabpayment",
            name="payee",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="payments_received",
                to="clubs.member",
            ),
        ),
        migrations.AlterField(
            model_name="tabpayment",
            name="payer",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="payments_sent",
                to="clubs.member",
            ),
        ),
    ]
