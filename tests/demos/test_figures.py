"""Figures and tables keep what they were given, as SVG, as an image and as Markdown."""

import re
from xml.etree import ElementTree

import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from logitbook import figures as fg
from logitbook.figures.sheet import SITE_BUILD


@pytest.fixture
def outputs():
    """What has been displayed so far."""
    InteractiveShell.instance()
    with capture_output() as captured:
        yield lambda: [output.data for output in captured.outputs]
    InteractiveShell.clear_instance()


def test_only_coordinates_lose_digits_on_the_site(outputs, monkeypatch):
    monkeypatch.setenv(SITE_BUILD, "1")
    with fg.figure("A faint, thin line.") as ax:
        ax.plot([0, 1 / 3, 1], [0, 1 / 7, 1], alpha=0.025, lw=0.075, dashes=[0.5, 1])
        ax.text(0.3, 0.3, '  x="0.12345" ', rotation=12.345, size=8.125)
    svg = outputs()[0]["text/html"]
    for kept in [
        "stroke-opacity: 0.025",
        "stroke-width: 0.075",
        "stroke-dasharray: 0.0375,0.075",
        "rotate(-12.345",
        "font-size: 8.125px",
        '>  x="0.12345" <',
    ]:
        assert kept in svg
    paths = "".join(re.findall(r' d="(.*?)"', svg))
    assert re.search(r"\.\d", paths) and not re.search(r"\.\d{3}", paths)


@pytest.mark.filterwarnings("error")
def test_a_figure_is_a_png_unless_that_would_have_boxes_for_letters(outputs):
    for name in "âge, возраст, λ", "年齢 <$1 & $2>":
        with fg.figure("One bar.", panels=2) as (_, ax):
            ax.barh([name], [1])
    plain, japanese = outputs()
    assert set(plain) == {"image/png", "text/plain"}
    assert set(japanese) == {"image/svg+xml", "text/plain"}
    assert name in ElementTree.fromstring(japanese["image/svg+xml"]).itertext()


def test_names_in_a_table_stay_text(outputs):
    names = ["a|b", "$1 to $2", "<b>", "_a_ *b* `c` ~~d~~", "[a](b) &amp; \\", "年齢"]
    fg.show_table({name: [name] for name in names})
    parser = MarkdownIt().enable(["table", "strikethrough"]).use(dollarmath_plugin)
    table = ElementTree.fromstring(parser.render(outputs()[0]["text/markdown"]))
    assert [["".join(cell.itertext()) for cell in row] for row in table.iter("tr")] == [
        names,
        names,
    ]
    assert {tag.tag for cell in table.iter("td") for tag in cell} == {"span"}
