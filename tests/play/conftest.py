import pytest
from django.test import Client

from tests.support.sessions import hands_of, url_of


@pytest.fixture(scope="session")
def client_pages():
    """Checks that every page that shows a session's hands opens."""

    def check(session):
        paths = ["", "sheet/?running", "table/", "standings/", "history/", "recap/"]
        for path in [*paths, *(f"hands/{hand.uid}/" for hand in hands_of(session)[:4])]:
            assert Client().get(url_of(session, path), follow=True).status_code == 200

    return check
