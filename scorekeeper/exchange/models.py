from django.db import models

from scorekeeper.play.models import Session


class Imported(models.Model):
    """Says that a session came from a file, so that a second import of it is noticed."""

    session = models.OneToOneField(Session, models.CASCADE, primary_key=True, related_name="+")
    evening_digest = models.CharField(max_length=64, db_index=True)
    # The same spreadsheet can be imported as one session, or as one for each date.
    file_digest = models.CharField(max_length=64, db_index=True)
    imported_at = models.DateTimeField()
