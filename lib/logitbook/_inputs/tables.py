"""What a table knows besides its values: its column names, index and column types.

No library of tables is imported. pandas, Polars and Arrow are known by their
attributes: only pandas has `iloc`.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

Names = tuple[Hashable, ...] | None


def column_names(X: Any) -> Names:
    """The names of a table's columns, the name of a single series, or None."""
    if hasattr(type(X), "column_names"):  # Arrow, whose `columns` holds the values
        return tuple(X.column_names)
    if hasattr(X, "columns"):
        return tuple(X.columns)
    name = getattr(X, "name", None)
    return None if name in (None, "") else (name,)


def column_types(X: Any) -> list[Any]:
    """The type of each column of a table. An array or a series has just one."""
    if hasattr(type(X), "column_names"):
        return list(X.schema.types)
    if hasattr(X, "columns"):
        return list(getattr(X, "dtypes", [None]))
    return [getattr(X, "dtype", getattr(X, "type", None))]


def require_same_index(a: Any, a_name: str, b: Any, b_name: str) -> None:
    """Refuse pandas objects whose rows pair one way by index, another by position."""
    if not (hasattr(a, "iloc") and hasattr(b, "iloc")) or a.index.equals(b.index):
        return
    if not a.index.astype(object).equals(b.index.astype(object)):  # by value, not type
        raise ValueError(
            f"{a_name} and {b_name} have different indexes. If one was sorted or "
            "shuffled without the other, pair their rows by index: pass "
            f"{b_name}.loc[{a_name}.index]. If the rows are already in the same order, "
            "and one was only numbered afresh, pair them by position: pass "
            f"{b_name}.to_numpy()."
        )


def named_columns(X: Any, names: tuple[Hashable, ...]) -> Any:
    """The columns of X that have these names, in this order. An array is left as is."""
    given = column_names(X)
    if given == names:
        return X
    if _is_one_row(X, names):
        X, given = X.to_frame().T, tuple(X.index)
    if given is None:
        return X
    if missing := [repr(name) for name in names if name not in given]:
        raise ValueError(
            f"X lacks columns that the fit needs: {listed(missing)}. "
            f"It has {columns_in_words(range(len(given)), given)}."
        )
    if len(set(names)) < len(names) or any(given.count(name) > 1 for name in names):
        raise ValueError("Column names repeat, so X cannot be matched by name.")
    return X[list(names)] if hasattr(X, "iloc") else X.select(list(names))


def _is_one_row(X: Any, names: tuple[Hashable, ...]) -> bool:
    """Is X a series like `table.iloc[0]`, whose index holds the names of columns?"""
    if not hasattr(X, "iloc") or X.ndim != 1:
        return False
    if len(X) == len(names) > 1:
        return set(X.index) == set(names)
    return any(isinstance(name, str) and name in X.index for name in names)


def place_in_words(values: Any, place: Sequence[int]) -> str:
    """For example "row 7, column 'age'", by the caller's own index and names."""
    labels: list[Any] = [int(position) for position in place]
    if hasattr(values, "iloc"):
        labels[0] = values.index[[labels[0]]].tolist()[0]
    if len(labels) == 2 and (names := column_names(values)):
        labels[1] = names[labels[1]]
    axes = zip(("row", "column"), labels, strict=False)
    return ", ".join(f"{axis} {label!r}" for axis, label in axes)


def columns_in_words(columns: Iterable[int], names: Names) -> str:
    """For example "column 3", or "columns 'age' and 'born'"."""
    words = [str(j) if names is None else repr(names[j]) for j in columns]
    return f"{'column' if len(words) == 1 else 'columns'} {listed(words)}"


def listed(words: Sequence[str], most: int = 10) -> str:
    """Join words with commas and a last "and", cutting a long list short."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    *others, last = words or ["none"]
    return f"{', '.join(others)} and {last}" if others else last
