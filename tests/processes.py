"""Other processes for tests. Where it is safe they are forked, which spares each the start of Python."""

import multiprocessing
import sys

PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def start(function, *arguments):
    """Calls a module's function in a process of its own."""
    process = PROCESSES.Process(target=function, args=arguments, daemon=True)
    process.start()
    return process


def exit_status(process):
    """Waits for the process to end. None if it hangs."""
    process.join(timeout=60)
    return process.exitcode
