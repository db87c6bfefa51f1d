"""Run one notebook, for the site or to store its outputs."""

import os
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import NoSuchKernel
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from logitbook.site.errors import BookError
from logitbook.site.processes import socket_folder


def parse_notebook(content: bytes, path: Path) -> NotebookNode:
    try:
        return nbformat.reads(content.decode("utf-8"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        raise BookError(f"{path} is not a notebook: {error}") from error


def run_notebook(notebook: NotebookNode, path: Path, timeout: int | None = 600) -> None:
    """Replace the outputs by new ones, from a kernel in the folder of `path`."""
    client = NotebookClient(
        notebook,
        timeout=timeout,
        record_timing=False,
        resources={"metadata": {"path": path.parent}},
    )
    with socket_folder(room=len("/kernel-5")) as folder:
        kernel = client.create_kernel_manager()
        kernel.connection_file = os.path.join(folder, "kernel.json")
        # Over TCP, other users could listen, and two kernels could pick one port.
        if os.name == "posix":  # Jupyter has no socket files on Windows
            kernel.transport, kernel.ip = "ipc", os.path.join(folder, "kernel")
        try:
            # Unlike client.execute(), this installs no handlers for signals or exit.
            with client.setup_kernel():
                for index, cell in enumerate(notebook.cells):
                    client.execute_cell(cell, index)
        except NoSuchKernel as error:
            raise BookError(
                f"{path} asks for the kernel {error.name!r}, which is not installed."
            ) from error
        except (CellExecutionError, OSError, RuntimeError) as error:
            raise BookError(f"{path} failed: {error}") from error
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = list(_merge_streams(cell.outputs))
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}


def _merge_streams(outputs: list[NotebookNode]) -> Iterator[NotebookNode]:
    """Join printed text, which a kernel sends in pieces that depend on timing.

    nbclient's own merging, and MyST-NB's, take time quadratic in a line's length.
    """
    for stream, pieces in groupby(outputs, key=lambda output: output.get("name")):
        if stream:
            text = "".join(piece.text for piece in pieces)
            text = re.sub(r"(?m)^.*\r(?=.)", "", text)  # a line that is written over
            yield nbformat.v4.new_output("stream", name=stream, text=text)
        else:
            yield from pieces
