from hypothesis import HealthCheck, settings

settings.register_profile(
    "beermat",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("beermat")
