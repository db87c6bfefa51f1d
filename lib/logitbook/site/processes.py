"""Work that starts other programs, and stopping it all at once."""

import os
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from tempfile import TemporaryDirectory, gettempdir
from threading import Thread
from typing import Any, TypeVar

import psutil

T = TypeVar("T")
LONGEST_SOCKET_PATH = 103  # bytes, on macOS. Linux allows 107.


def in_background(work: Callable[..., T], *arguments: Any) -> Future[T]:
    """Start work in a thread that, unlike an executor's, does not hold up an exit."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work(*arguments))
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, daemon=True).start()
    return future


def interruptibly(work: Callable[..., T], *arguments: Any) -> T:
    """Do the work. On Ctrl-C, kill every program that this one has started.

    The work has its own thread, because an event loop cannot be cleanly interrupted.
    """
    future = in_background(work, *arguments)
    try:
        return future.result()
    except KeyboardInterrupt:
        # The work ends once it sees its programs die, but it may be starting another.
        for _ in range(50):
            _kill_descendants(psutil.Process())
            if wait([future], timeout=0.1).done:
                break
        raise


def _kill_descendants(parent: psutil.Process) -> None:
    for child in parent.children():
        with suppress(psutil.NoSuchProcess):
            child.suspend()  # so that it starts nothing new
            _kill_descendants(child)
            child.kill()


def socket_folder(room: int) -> TemporaryDirectory[str]:
    """A folder for this user alone, in which a socket's path can add `room` bytes."""
    length = len(os.fsencode(gettempdir())) + len("/tmp12345678") + room
    too_long = os.name == "posix" and length > LONGEST_SOCKET_PATH
    return TemporaryDirectory(dir="/tmp" if too_long else None)
