"""Outputs that are text: a function's real source, and a small table."""

import ast
import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from IPython.display import display

from logitbook.figures.style import fixed


def show_source(*functions: Callable[..., Any]) -> None:
    """Show functions as they are written in the installed library.

    Each docstring is cut to its first line. `help` shows the rest.
    """
    code = "\n\n\n".join(_short_source(function) for function in functions)
    _show(f"```python\n{code}\n```")


def _short_source(function: Callable[..., Any]) -> str:
    lines = inspect.getsource(function).splitlines()
    definition = ast.parse("\n".join(lines)).body[0]
    assert isinstance(definition, ast.FunctionDef)
    first = definition.body[0]
    if ast.get_docstring(definition) and first.end_lineno != first.lineno:
        lines[first.lineno - 1 : first.end_lineno] = [lines[first.lineno - 1] + '"""']
    return "\n".join(lines)


def show_table(columns: Mapping[str, Iterable[Any]], places: int = 3) -> None:
    """Show named columns. A column of fractions is rounded to `places` decimals."""
    cells = [_written(list(column), places) for column in columns.values()]
    rows = [map(_literal, columns), ["--:"] * len(columns), *zip(*cells, strict=True)]
    _show("\n".join(f"| {' | '.join(row)} |" for row in rows))


def _written(column: list[Any], places: int) -> list[str]:
    whole = all(isinstance(value, str) or value % 1 == 0 for value in column)
    return [
        _literal(value)
        if isinstance(value, str)
        else fixed(value, 0 if whole else places)
        for value in column
    ]


def _literal(text: str) -> str:
    """Markdown that shows the text as it is, on one line."""
    text = re.sub(r"[\\`*_~$&<[|]", r"\\\g<0>", " ".join(text.split()))
    # JupyterLab looks for formulas after the escapes are gone, but not across tags.
    return text.replace(r"\$", r"<span>\$</span>")


def _show(markdown: str) -> None:
    display({"text/markdown": markdown, "text/plain": markdown}, raw=True)
