"""Ctrl-C, `kill` and a closed terminal stop the command and all that it started."""

import time
from pathlib import Path
from signal import SIGHUP, SIGINT, SIGTERM

import psutil
import pytest

WAITS = """import ipykernel, os, time
os.symlink(ipykernel.get_connection_file(), "running")
while not os.path.exists("go"): time.sleep(0.05)"""


def wait_for_kernel(command, book):
    while not (book / "chapters/running").is_symlink():
        assert command.poll() is None, command.stdout.read()
        time.sleep(0.1)
    return Path(book, "chapters/running").readlink()


@pytest.mark.parametrize(
    ("subcommand", "number"),
    [("read", SIGINT), ("html", SIGHUP), ("refresh", SIGINT), ("refresh", SIGTERM)],
)
def test_a_signal_leaves_nothing_behind(start, book, write_pages, subcommand, number):
    write_pages(book, slow=WAITS)
    before = (book / "chapters/slow.ipynb").read_bytes()
    command = start(subcommand, book)
    connection_file = wait_for_kernel(command, book)
    family = psutil.Process(command.pid).children(recursive=True)
    command.send_signal(number)
    said, _ = command.communicate(timeout=120)
    assert command.returncode == 128 + number
    assert said.splitlines()[-2:] == ["", "Stopped."] and "Traceback" not in said
    _, left = psutil.wait_procs(family, timeout=0.5)
    assert family and [member for member in left if member.status() != "zombie"] == []
    assert not connection_file.parent.exists()
    assert (book / "chapters/slow.ipynb").read_bytes() == before


def test_under_nohup_a_closed_terminal_stops_nothing(start, book, write_pages):
    write_pages(book, slow=WAITS)
    command = start("refresh", book, ignored=[SIGHUP])
    wait_for_kernel(command, book)
    command.send_signal(SIGHUP)
    (book / "chapters/go").touch()
    assert command.wait(timeout=120) == 0
