"""What the checker knows about one exercise."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Function = Callable[..., Any]
Case = dict[str, Any]  # the arguments by name, in order
Draw = Callable[[np.random.Generator, int], Case | None]

SIZES = (1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 8, 10, 13, 20, 50)


@dataclass(frozen=True)
class Exercise:
    """A right answer, inputs to try, and wrong answers that learners often give.

    Attributes
    ----------
    cases, extreme
        The inputs. On the extreme ones, a formula that is right on paper overflows.
        An entry may be a function of (rng, m) that draws a case of m examples, or
        returns None to draw again. It adds one case for each of `sizes`.
    mistakes
        Maps a diagnosis to a function that makes that mistake.
    ready_made
        The names of library functions that would do the exercise for the learner.
    """

    right: Function
    cases: Sequence[Case | Draw]
    mistakes: Mapping[str, Function]
    extreme: Sequence[Case | Draw] = ()
    tolerance: float = 1e-6
    ready_made: Sequence[str] = ()
    sizes: Sequence[int] = SIZES

    def inputs(self, seed: int) -> tuple[list[Case], list[Case]]:
        """The ordinary cases and the extreme ones, with the random ones drawn."""
        rng = np.random.default_rng(seed)
        return self._listed(self.cases, rng), self._listed(self.extreme, rng)

    def _listed(
        self, entries: Sequence[Case | Draw], rng: np.random.Generator
    ) -> list[Case]:
        cases = []
        for entry in entries:
            if callable(entry):
                cases += [_drawn(entry, rng, m) for m in self.sizes]
            else:
                cases.append(entry)
        return cases


def _drawn(draw: Draw, rng: np.random.Generator, m: int) -> Case:
    for _ in range(1000):
        if case := draw(rng, m):
            return case
    raise ValueError(f"No case of size {m} could be drawn.")
