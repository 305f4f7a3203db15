import pytest

from tests.safety.scene import Scene


@pytest.fixture
def scene(db):
    return Scene()
