"""A result laid out as a table, for a terminal and for a notebook."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from html import escape
from typing import Any, NamedTuple

from logitbook._inputs import Array
from logitbook._inputs.tables import Names


class Table(NamedTuple):
    """Lines of text, above columns that each have a heading."""

    caption: list[str]
    headings: Iterable[Any]
    columns: Iterable[Iterable[Any]]

    def rows(self) -> list[list[str]]:
        """The headings, and then each row, as text."""
        rows = [self.headings, *zip(*self.columns, strict=True)]
        return [[_text(cell) for cell in row] for row in rows]


def _text(cell: object) -> str:
    """A number to six digits, or a name with any control characters spelled out."""
    text = f"{cell:.6g}" if isinstance(cell, float) else str(cell)
    return text if text.isprintable() else repr(text)


class Tabulated(ABC):
    """A result that prints as its table. Every cell is text, never markup."""

    @abstractmethod
    def _table(self) -> Table:
        """What to show."""

    def __repr__(self) -> str:
        table = self._table()
        rows = table.rows()
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [
            "  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip()
            for name, *cells in rows
        ]
        return "\n".join([*table.caption, "", *lines]).lstrip("\n")

    def _repr_html_(self) -> str:
        table = self._table()
        heading, *rows = table.rows()
        caption = "<br>".join(map(escape, table.caption))
        # The classes stop MathJax from reading a $ in a name as a formula.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"{caption and f'<p>{caption}</p>'}"
            f"<table><thead>{_row(heading, 'th')}</thead>"
            f"<tbody>{''.join(_row(row, 'td') for row in rows)}</tbody></table></div>"
        )


def _row(cells: list[str], tag: str) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


class Terms(Tabulated, dict[str, Any]):
    """A table with a row for the intercept, and then one for each feature.

    It is a dict of columns that all line up, such as "term", "weight" and "standard
    error". It prints as a table, and `pd.DataFrame(fit.terms)` makes it a DataFrame.
    """

    def _table(self) -> Table:
        return Table([], self.keys(), self.values())


def terms_of(names: Names, columns: dict[str, Array]) -> Terms:
    """Put the names of the terms in front of columns that start with the intercept."""
    n = len(next(iter(columns.values()))) - 1
    features = map(str, names) if names else (f"column {j}" for j in range(n))
    return Terms({"term": ["(intercept)", *features], **columns})


def penalty_in_words(lam: float, standardize: bool) -> str:
    """For example "lam = 1 on standardized weights"."""
    scaled = " on standardized weights" if standardize else ""
    return f"lam = {lam:g}{scaled}" if lam else "no penalty"
