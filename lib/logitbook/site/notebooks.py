"""Run the notebooks again, and store their outputs."""

import shutil
from pathlib import Path
from secrets import token_hex

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

from logitbook.demos.machinery.demo import WIDGET_VIEW
from logitbook.site.errors import BookError
from logitbook.site.kernels import PrivateKernel


def refresh(path: Path) -> None:
    """Run one notebook and save it. If anything goes wrong, the file is left alone."""
    before = path.read_bytes()
    try:
        notebook = nbformat.reads(before.decode("utf-8"), as_version=4)
    except (ValueError, nbformat.ValidationError) as error:
        raise BookError(f"{path} is not a notebook: {error}") from error
    client = NotebookClient(
        notebook,
        kernel_manager_class=PrivateKernel,
        timeout=600,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    )
    try:
        client.execute()
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        raise BookError(f"{error}\n{path} failed, and is left as it was.") from error
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # With no kernel behind it, a widget opens as "model not found".
            output.get("data", {}).pop(WIDGET_VIEW, None)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    _replace(path, before, f"{nbformat.writes(notebook)}\n".encode())


def _replace(path: Path, before: bytes, after: bytes) -> None:
    """Put the whole new file in place at once, unless the old one has been changed."""
    target = path.resolve()  # so that a link stays a link
    draft = target.with_name(f".refresh-{token_hex(6)}")
    try:
        draft.touch(mode=0o600, exist_ok=False)
        draft.write_bytes(after)
        shutil.copymode(target, draft)
        with target.open("r+b") as file:  # which also fails if it is read-only
            changed = file.read() != before
        if changed:
            raise BookError(
                f"{path} was saved while it ran. That edit is kept, and the new "
                "outputs are not stored. Refresh it again."
            )
        draft.replace(target)
    except OSError as error:
        raise BookError(
            f"Cannot save {path}: {error.strerror}. It is left as it was."
        ) from error
    finally:
        draft.unlink(missing_ok=True)
