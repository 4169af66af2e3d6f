"""The process that does one job: it reads the work from its input, and writes the outcome."""

import os
import pickle
import signal
import sys
from traceback import format_exc

from playground.hosts.server.jobs import tell_server


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a traceback
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # and so does the loss of its server
        os.nice(10)  # where cores are few, the server comes first
    work = pickle.load(sys.stdin.buffer)
    try:
        outcome = work()
    except Exception as error:
        error.add_note(format_exc())  # a traceback is not pickled
        outcome = error
    tell_server("outcome", outcome)


if __name__ == "__main__":
    main()
