import pytest

from tests.api.callers import Caller
from tests.api.world import World


@pytest.fixture
def world(club):
    return World(club)


@pytest.fixture
def organiser(club):
    return Caller.organiser(club)


@pytest.fixture
def stranger(club):
    return Caller(club)
