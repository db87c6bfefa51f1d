"""The notebooks are stored in a state that nbval can check and a viewer can show."""

import re
from decimal import Decimal

import pytest
import yaml

import logitbook
from logitbook.demos.machinery.demo import WIDGET_VIEW
from support.pages import CHAPTERS, NOTEBOOKS, PAGES, ROOT, cells, prose

every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)


@every_notebook
def test_every_cell_was_run_in_order_and_none_is_excused(path):
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert not re.search(
        "nbval|raises-exception|skip-execution", path.read_text(encoding="utf-8"), re.I
    )


@every_notebook
def test_stored_outputs_are_small_and_need_no_kernel(path):
    assert path.stat().st_size < 400_000
    for output in (out for cell in cells(path, "code") for out in cell.outputs):
        assert output.get("name") != "stderr"
        assert WIDGET_VIEW not in output.get("data", {})
        if "image/png" in output.get("data", {}):
            assert len(output.metadata["image/png"]["alt"]) > 40


@every_notebook
def test_the_prose_has_no_markup_that_only_the_site_can_render(path):
    assert not re.search(r"```\{|\{\w+\}`|^:::", prose(path), re.M)


def test_every_page_is_in_the_table_of_contents():
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    listed = [entry["file"] for part in toc["parts"] for entry in part["chapters"]]
    assert sorted([toc["root"], *listed]) == sorted(f"chapters/{p.stem}" for p in PAGES)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_every_demo_is_followed_by_things_to_try(path):
    shown = [cell for cell in cells(path, "code") if cell.source.startswith("demos.")]
    assert prose(path).count("**Try this**") == len(shown)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_precise_number_in_the_prose_is_one_that_the_page_prints(path):
    """Exercises set their own numbers, and test_lessons.py covers the demos'."""
    text = prose(path).partition("## Exercises")[0]
    text = re.sub(r"\\tag\{.*?\}|\(\d+\.\d+\)|^\d\. .*", "", text, flags=re.M)
    printed = "".join(
        cell.source
        + "".join(o.get("text") or o.data["text/plain"] for o in cell.outputs)
        for cell in cells(path, "code")
    )
    assert unprinted(text, printed) == []


def unprinted(text, printed):
    """The precise numbers in the text that equal no whole printed number."""
    numbers = [Decimal(number) for number in re.findall(r"\d+\.\d+", printed)]
    return [
        quoted
        for quoted in re.findall(r"\d+\.\d\d+", text)
        if Decimal(quoted) not in numbers
    ]


def test_part_of_a_printed_number_is_not_that_number():
    assert unprinted("0.23, 5.04 and 0.2322", "w = -0.2322, b = 15.04") == [
        "0.23",
        "5.04",
    ]


def test_the_library_reference_has_every_public_name():
    text = prose(ROOT / "chapters" / "library.md")
    assert set(logitbook.__all__) <= set(re.findall(r"\.\. auto\w+:: (\w+)", text))


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_question_hint_and_solution_each_have_a_tagged_cell(path):
    """A double click in JupyterLab shows all of a cell's source."""
    marks = {
        "question": "**Exercise ",
        "hint": "<summary>Hint",
        "solution": "<summary>Solution",
    }
    for cell in cells(path, "markdown"):
        holds = [tag for tag, mark in marks.items() if mark in cell.source]
        assert holds == [tag for tag in cell.metadata.get("tags", []) if tag in marks]
        assert len(holds) <= 1
