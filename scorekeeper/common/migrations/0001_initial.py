from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Unfinished",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("made", models.JSONField(default=list)),
                ("touched_at", models.DateTimeField()),
                ("is_given_up", models.BooleanField(default=False)),
            ],
        ),
    ]
