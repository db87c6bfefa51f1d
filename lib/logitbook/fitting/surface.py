"""What Newton's method asks of a cost. Folds, lasso and softmax bring their own."""

from typing import NamedTuple, Protocol, TypeVar

from logitbook._inputs import Array


class Place(Protocol):
    """One theta, with its scores z, and the cost and the gradient there."""

    @property
    def theta(self) -> Array: ...

    @property
    def z(self) -> Array: ...

    @property
    def cost(self) -> float: ...

    @property
    def gradient(self) -> Array: ...


class Evaluated(NamedTuple):
    """A `Place` with everything worked out at once."""

    theta: Array
    z: Array
    cost: float
    gradient: Array


class Curvature(Protocol):
    """A Hessian, and the share by which a solve with it may be off."""

    @property
    def error(self) -> float: ...

    def solve(self, gradient: Array) -> Array: ...


P = TypeVar("P", bound=Place, covariant=True)
H = TypeVar("H", bound=Curvature, covariant=True)


class Surface(Protocol[P, H]):
    """A smooth convex cost, whose curvature depends only on the scores."""

    def at(self, theta: Array) -> P: ...

    def hessian(self, z: Array) -> H: ...
