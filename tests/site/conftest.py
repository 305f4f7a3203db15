import pytest

from tests.support.scene import Scene


@pytest.fixture
def scene(db):
    return Scene()
