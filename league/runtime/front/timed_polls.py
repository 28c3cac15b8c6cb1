"""Pages with no stream ask on a timer, one by one. For a moment, one answer does for them all.

Only a request that says it is such a poll is answered so. Any other may follow a change.
"""

from collections.abc import Awaitable, Callable
from time import monotonic

from league.runtime.front.messages import Environ
from league.runtime.front.pools import Answer
from league.runtime.front.sharing import QUESTION, may_be_shared

IS_TIMED_POLL = "HTTP_BEERMAT_TIMED_POLL"
HELD = "HTTP_IF_NONE_MATCH"
SECONDS_KEPT = 0.5


class TimedPolls:
    def __init__(self) -> None:
        self._answers: dict[tuple[str, ...], Answer] = {}
        self._forget_at = 0.0

    async def answer(self, environ: Environ, ask: Callable[[], Awaitable[Answer]]) -> Answer:
        if IS_TIMED_POLL not in environ:
            return await ask()
        if (now := monotonic()) >= self._forget_at:
            self._answers, self._forget_at = {}, now + SECONDS_KEPT
        # Taken now, so that an answer which is slow in coming is forgotten with its own moment.
        answers = self._answers
        page = tuple(environ.get(each, "") for each in QUESTION if each != HELD)
        if kept := answers.get(page):
            if (b"etag", environ.get(HELD, "").encode("latin-1")) in kept.headers:
                return _unchanged(kept)
            if kept.status == 200:
                return kept
        answer = await ask()
        if may_be_shared(environ, answer):
            answers[page] = answer
        return answer


def _unchanged(answer: Answer) -> Answer:
    headers = [each for each in answer.headers if not each[0].startswith(b"content-")]
    return Answer(304, headers, b"", None)
