"""Notebooks that a student copied from a release still run on today's library.

Each file in `released/` holds that release's code, page by page: its cells, and the
code printed in its exercises. Add one at each release, and never edit it.
"""

import json
from pathlib import Path

import nbformat
import pytest

from logitbook.site.running import run_notebook

PAGES = {
    f"{release.stem}/{page}": sources
    for release in sorted((Path(__file__).parent / "released").glob("*.json"))
    for page, sources in json.loads(release.read_text(encoding="utf-8")).items()
}


def test_the_first_release_is_there_whole():
    assert sum(name.startswith("0.1.1/") for name in PAGES) == 21


@pytest.mark.parametrize("sources", PAGES.values(), ids=PAGES)
def test_every_cell_runs_with_no_error_or_warning(sources, tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    notebook = nbformat.v4.new_notebook(cells=cells)
    run_notebook(notebook, tmp_path / "copied.ipynb")
    outputs = [output for cell in notebook.cells for output in cell.outputs]
    assert [out.text for out in outputs if out.get("name") == "stderr"] == []
