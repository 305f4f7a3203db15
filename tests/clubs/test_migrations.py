from datetime import date

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from scorekeeper.clubs import services
from scorekeeper.common.idempotency import digest
from tests.clubs.support import Circle

NIGHT = date(2026, 3, 6)


@pytest.mark.storage
@pytest.mark.django_db(transaction=True)
def test_a_bonus_that_is_sent_again_after_the_upgrade_from_1_1_counts_once():
    circle = Circle()
    club, anna = circle.club, circle.id("Anna")
    old = MigrationExecutor(connection).migrate([("clubs", "0009_tournaments_as_nights")])
    old.apps.get_model("clubs", "Bonus").objects.create(
        club_id=club.pk, member_id=anna, night=NIGHT, points=3, key=digest("form", str(NIGHT))
    )
    executor = MigrationExecutor(connection)
    executor.migrate(executor.loader.graph.leaf_nodes())
    services.add_bonus(club, NIGHT, anna, 3, key="form")
    assert club.bonuses.count() == 1
