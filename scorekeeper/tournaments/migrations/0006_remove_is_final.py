from django.db import migrations


class Migration(migrations.Migration):
    # Apart from 0005, because PostgreSQL may refuse to alter a table that it has just updated.
    dependencies = [("tournaments", "0005_stages_and_matches")]

    operations = [migrations.RemoveField(model_name="round", name="is_final")]
