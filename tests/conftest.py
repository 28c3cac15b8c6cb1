import gc

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

from harness.club import Club
from league.runtime.task_runner import background

settings.register_profile(
    "beermat",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("beermat")


def pytest_collection_finish():
    """The garbage collector would otherwise walk every imported module, over and over."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _nothing_outlives_a_test(request):
    if "live_server" in request.fixturenames or "transactional_db" in request.fixturenames:
        request.getfixturevalue("transactional_db")  # So that it is emptied after this ends.
    yield
    background.finish()
    cache.clear()


@pytest.fixture
def club(db):
    return Club()
