import asyncio
import signal
from collections.abc import Callable
from types import FrameType


def on_stop_signal(act: Callable[[], None]) -> None:
    """Call `act` on the event loop when the server is told to stop. The server still hears it."""
    loop = asyncio.get_running_loop()
    servers_own = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(act)
        if callable(handler := servers_own[signal.Signals(number)]):
            handler(number, frame)

    for number in servers_own:
        signal.signal(number, handle)
