"""Lets long arithmetic share a process with hands.

A busy thread holds Python's lock for 5 ms each time that another lets go of it, as a hand does at
each of its queries. Resting often gives the hand nearly all the time that it wants.
"""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.conf import settings

T = TypeVar("T")
WORK_SECONDS = 0.001


def paced(steps: Iterable[T]) -> Iterator[T]:
    since = time.thread_time()
    for step in steps:
        yield step
        if (worked := time.thread_time() - since) > WORK_SECONDS:
            time.sleep(worked * settings.REST_FOR_EACH_SECOND_OF_WORK)
            since = time.thread_time()
