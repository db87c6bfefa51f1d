"""A reader's names, as labels that fit in a panel and can be told apart."""

import re
from bisect import bisect
from collections.abc import Sequence
from os.path import commonprefix

from logitbook.figures.fonts import has_glyphs, text_width

WIDEST = 185  # points
SHARED_START = 50  # points: the least that is kept of a start that two names share


def labels(names: Sequence[object], symbols: Sequence[str]) -> list[str]:
    """A label for each of two names. `symbols` are the book's, such as x₁ and x₂.

    The symbols go first if the names look the same, or need a font that a reader
    may lack.
    """
    texts = [re.sub(r"[\s\x00-\x1f]+", " ", str(name)).strip() for name in names]
    tags = ["", ""]
    if texts[0] == texts[1] or not all(text and has_glyphs(text) for text in texts):
        tags = [f"{s}: " * (s != t) for s, t in zip(symbols, texts, strict=True)]

    # Cut the start that they share first, and keep the word in which they differ.
    start = commonprefix(texts)  # noqa: RUF071 (they are not paths)
    start = re.sub(r"(?<=[\W_])[^\W_]{1,10}$", "", start)
    fitted = []
    for tag, text in zip(tags, texts, strict=True):
        end = text.removeprefix(start)
        room = max(WIDEST - text_width(f"{tag} {end}"), SHARED_START)
        fitted.append(_cut(tag + _cut(start, room) + end, WIDEST))
    return fitted


def _cut(text: str, width: float) -> str:
    """As much as fits in the width, with … for the rest."""
    if text_width(text) <= width:
        return text
    kept = bisect(
        range(len(text)), width, key=lambda n: text_width(text[: n + 1] + "…")
    )
    return text[:kept] + "…"
