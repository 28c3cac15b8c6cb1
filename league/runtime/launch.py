"""Runs granian, but stops when its terminal is closed, where granian would reload."""

import signal

from granian import Granian
from granian.cli import entrypoint

if __name__ == "__main__":
    hang_up = getattr(signal, "SIGHUP", None)
    if hang_up and signal.getsignal(hang_up) != signal.SIG_IGN:  # As `nohup` leaves it.
        Granian.signal_handler_reload = Granian.signal_handler_interrupt  # type: ignore[method-assign]
    entrypoint()  # type: ignore[no-untyped-call]
