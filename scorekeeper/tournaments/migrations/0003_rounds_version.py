from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0002_receipts")]

    operations = [migrations.RenameField("tournament", "stage", "rounds_version")]
