"""Text in any script. Matplotlib's font has few of them, and a browser has the rest."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.textpath import text_to_path


def has_glyphs(text: str, font: FontProperties | None = None) -> bool:
    """Can matplotlib draw every character itself?"""
    face = get_font(findfont(font or FontProperties()))
    return all(face.get_char_index(ord(c)) for c in text.replace("\n", ""))


@contextmanager
def measuring_only() -> Iterator[None]:
    """Lay out text that a browser will draw. A missing glyph then does no harm."""
    with warnings.catch_warnings():
        warnings.filterwarnings(
            "ignore", "Glyph .* missing from|.* natively", UserWarning
        )
        yield


def text_width(text: str) -> float:
    """The room that matplotlib leaves for one line of text, in points."""
    with measuring_only():
        return text_to_path.get_text_width_height_descent(
            text, FontProperties(), False
        )[0]
