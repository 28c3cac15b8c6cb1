from collections.abc import Callable

# Slow work says what it is doing and, if it can tell, what percentage of it is done.
Progress = Callable[[str, int | None], None]


def unwatched(step: str, percent: int | None) -> None:
    pass
