from django.db import migrations


class Migration(migrations.Migration):
    """The table held only sums of the seats, which leaderboards now read themselves."""

    dependencies = [("clubs", "0001_initial")]
    operations = [migrations.DeleteModel(name="Tally")]
