"""Run the notebooks again, and store their outputs."""

import shutil
from pathlib import Path
from secrets import token_hex

import nbformat

from logitbook.demos.machinery.demo import WIDGET_VIEW
from logitbook.site.errors import BookError
from logitbook.site.processes import interruptibly
from logitbook.site.running import parse_notebook, run_notebook


def refresh(path: Path) -> None:
    """Run one notebook and save it. If anything goes wrong, the file is left alone."""
    before = path.read_bytes()
    notebook = parse_notebook(before, path)
    interruptibly(run_notebook, notebook, path)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            # With no kernel behind it, a widget opens as "model not found".
            output.get("data", {}).pop(WIDGET_VIEW, None)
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
