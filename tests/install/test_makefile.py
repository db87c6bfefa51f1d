"""When make keeps `.venv`, and when it makes it again. Mock Pythons keep this quick."""

import os
import shutil
import subprocess
import sys

import pytest

from support.pages import ROOT

# It runs `-c` as the version in its name, and `-m venv` makes a link to it.
MOCK = """#!{python} -IS
import os, sys
sys.base_prefix = os.path.realpath(__file__)
sys.version_info = (3, int(sys.base_prefix.rpartition(".")[2]))
if sys.argv[1] == "-c":
    exec(sys.argv[2])
elif sys.argv[2] == "venv":
    os.makedirs(sys.argv[3] + "/bin")
    os.symlink(sys.base_prefix, sys.argv[3] + "/bin/python")
"""


@pytest.fixture
def make(tmp_path):
    """Make the environment. Give the status, what was said, and its Python's name."""
    for name in "Makefile", "requirements.txt", "pyproject.toml":
        shutil.copy(ROOT / name, tmp_path)
    for minor in 10, 11, 13, 15:
        (tmp_path / f"python3.{minor}").write_text(MOCK.format(python=sys.executable))
        (tmp_path / f"python3.{minor}").chmod(0o755)
    (tmp_path / "python3").symlink_to("python3.10")

    def make(*settings):
        done = subprocess.run(
            ["make", ".venv/ready", *settings],
            cwd=tmp_path,
            env={"PATH": f"{tmp_path}:{os.environ['PATH']}"},
            capture_output=True,
            text=True,
        )
        python = (tmp_path / ".venv/bin/python").resolve().name
        return done.returncode, done.stdout + done.stderr, python

    return make


def test_another_python_remakes_the_environment(make, tmp_path):
    status, said, _ = make()
    assert status and "3.11 to 3.14, not 3.10" in said
    assert make("PYTHON=python3.11")[::2] == (0, "python3.11")
    (tmp_path / ".venv/old").touch()
    status, said, python = make("PYTHON=python3.13")
    assert (status, python) == (0, "python3.13") and "pip install" in said
    assert not (tmp_path / ".venv/old").exists()


def test_nothing_else_remakes_it(make, tmp_path):
    make("PYTHON=python3.13")
    (tmp_path / ".venv/old").touch()
    for same in [], [f"PYTHON={tmp_path}/python3.13"], ["PYTHON=.venv/bin/python"]:
        assert "is up to date" in make(*same)[1]
    for unusable in "python3.10", "python3.15", "absent":
        assert make(f"PYTHON={unusable}")[0] != 0
    os.utime(tmp_path / ".venv/ready", (1e9, 1e9))
    status, said, python = make()
    assert (status, python) == (0, "python3.13") and "pip install" in said
    assert (tmp_path / ".venv/old").exists()


def test_an_environment_of_the_readers_own_is_never_emptied(make, tmp_path):
    subprocess.run([tmp_path / "python3.11", "-m", "venv", tmp_path / ".venv"])
    assert make()[::2] == (0, "python3.11")
    status, said, python = make("PYTHON=python3.13")
    assert status and "so it is kept" in said and python == "python3.11"
