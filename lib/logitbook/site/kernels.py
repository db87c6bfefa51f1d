"""A Sphinx extension: run the notebooks in parallel, and hand MyST-NB the results."""

import os
import sys
from concurrent.futures import Future
from pathlib import Path
from threading import Semaphore
from typing import Any

import nbformat
from nbformat import NotebookNode
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.util.logging import getLogger

from logitbook.site.errors import BookError
from logitbook.site.processes import in_background
from logitbook.site.running import parse_notebook, run_notebook


class Runs:
    """The notebooks run ahead, one to a core, while Sphinx reads finished ones."""

    def __init__(self) -> None:
        self.cores = Semaphore(os.cpu_count() or 1)
        self.started: dict[str, tuple[NotebookNode, Future[None]]] = {}

    def start(self, app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
        for page in pages:
            path = Path(env.doc2path(page))
            if notebook := _plain_notebook(path, app.config):
                timeout = app.config.nb_execution_timeout
                self.started[page] = (
                    notebook,
                    in_background(self._run, notebook, path, timeout),
                )

    def _run(self, notebook: NotebookNode, path: Path, timeout: int) -> None:
        with self.cores:
            run_notebook(notebook, path, timeout)

    def hand_over(self, app: Sphinx, page: str, source: list[str]) -> None:
        if page not in self.started:
            return
        notebook, run = self.started.pop(page)
        try:
            run.result()
        except BookError as error:
            getLogger(__name__).error("%s", error)
            app.statuscode = 1  # fail, once the other pages have had their say
            app.env.note_reread()
            notebook.cells = [c for c in notebook.cells if c.cell_type != "code"]
        _repeat_stderr(notebook, page)
        notebook.metadata.mystnb = {"execution_mode": "off"}
        source[0] = nbformat.writes(notebook)


def _plain_notebook(path: Path, config: Config) -> NotebookNode | None:
    """The notebook, unless a setting asks for more than a run. MyST-NB does those."""
    if (
        path.suffix != ".ipynb"
        or config.nb_execution_mode != "force"
        or config.nb_execution_in_temp
        or config.nb_execution_allow_errors
        or any(map(path.match, config.nb_execution_excludepatterns))
    ):
        return None
    try:
        notebook = parse_notebook(path.read_bytes(), path)
    except BookError as error:
        raise ExtensionError(str(error)) from error
    return None if notebook.metadata.keys() & {"mystnb", "execution"} else notebook


def _repeat_stderr(notebook: NotebookNode, page: str) -> None:
    """MyST-NB reports that a cell wrote a warning, but not what the warning said."""
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if output.get("name") == "stderr":
                print(f"{page} wrote:\n{output.text}", file=sys.stderr)


def setup(app: Sphinx) -> dict[str, Any]:
    # The kernels fill the cores, and their matrices are small.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    runs = Runs()
    app.connect("env-before-read-docs", runs.start)
    app.connect("source-read", runs.hand_over)
    return {"parallel_read_safe": False, "parallel_write_safe": True}
