import pytest

from tests.clubs.support import Circle


@pytest.fixture
def circle(db):
    """A club of seven that plays for points only."""
    return Circle()


@pytest.fixture
def staked(db):
    """A club of seven that plays for 1.00 a point."""
    return Circle(stake_cents=100)
