"""A figure's panels as the one image that a notebook stores."""

import io
from collections.abc import Sequence
from typing import Any

from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from logitbook.figures.fonts import has_glyphs, measuring_only
from logitbook.figures.style import PAGE_WIDTH, PAPER

PNG_DPI, CSS_DPI = 144, 96

Bundle = tuple[dict[str, Any], dict[str, Any]]  # an output's data and metadata


def picture(panels: Sequence[Figure], alt: str, text: str) -> Bundle:
    """A small PNG, and `text` for a viewer that shows no images.

    Where a PNG would have boxes for letters, it is SVG, whose text the browser draws.
    """
    image: bytes | str
    with measuring_only():
        kind, image = "image/png", _png(panels)  # which also fills in the ticks' labels
        texts = (t for panel in panels for t in panel.findobj(Text))
        if not all(has_glyphs(t.get_text(), t.get_fontproperties()) for t in texts):
            kind, image = "image/svg+xml", _svg(panels)
    _, (width, _) = _in_rows(panels, CSS_DPI)
    return {kind: image, "text/plain": text}, {kind: {"alt": alt, "width": width}}


def _png(panels: Sequence[Figure]) -> bytes:
    corners, size = _in_rows(panels, PNG_DPI)
    page = Image.new("RGB", size, PAPER)
    for panel, corner in zip(panels, corners, strict=True):
        page.paste(Image.open(_saved(panel, "png")), corner)
    file = io.BytesIO()
    page.quantize(96, Image.Quantize.FASTOCTREE).save(file, "png", optimize=True)
    return file.getvalue()


def _svg(panels: Sequence[Figure]) -> str:
    corners, (width, height) = _in_rows(panels, CSS_DPI)
    page = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
    for panel, (left, top) in zip(panels, corners, strict=True):
        drawing = _saved(panel, "svg").getvalue().decode().partition("<svg ")[2]
        page += f'<svg x="{left}" y="{top}" {drawing}'
    return f"{page}</svg>"


def _saved(panel: Figure, kind: str) -> io.BytesIO:
    file = io.BytesIO()
    panel.canvas.print_figure(file, format=kind, dpi=PNG_DPI, facecolor=PAPER)
    return file


def _in_rows(
    panels: Sequence[Figure], dpi: int
) -> tuple[list[tuple[int, int]], tuple[int, int]]:
    """Each panel's top left corner, and the size of the whole, in pixels."""
    corners, left, top, right, bottom = [], 0, 0, 0, 0
    for panel in panels:
        width, height = (int(inches * dpi) for inches in panel.get_size_inches())
        if left + width > PAGE_WIDTH * dpi:
            left, top = 0, bottom
        corners.append((left, top))
        left += width
        right, bottom = max(right, left), max(bottom, top + height)
    return corners, (right, bottom)
