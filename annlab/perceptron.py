"""The perceptron, and the two rules that can train it."""

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array, as_finite
from annlab._support.checks import look_up, require_between, require_count
from annlab._support.dataframes import column_names, in_order, require_same_rows
from annlab.dataset import Dataset
from annlab.neuron import Neuron


class Perceptron(Neuron):
    """A neuron with a step activation, which learns to tell class 0 from class 1.

    >>> gate = ann.datasets.gate("and")
    >>> perceptron = ann.Perceptron(inputs=2)
    >>> perceptron.fit(gate.x, gate.y, epochs=10)[-1]
    0
    >>> perceptron(gate.x)
    array([0., 0., 0., 1.])
    """

    def __init__(self, inputs: int, learning_rate: float = 0.1) -> None:
        require_count(inputs, "inputs")
        require_between(learning_rate, "learning_rate", 0)
        super().__init__(weights=np.zeros(inputs), activation="step")
        self.learning_rate = learning_rate
        self.columns: list[str] | None = None  # Their names, if it learns from a DataFrame.

    def weighted_sum(self, x: ArrayLike) -> Array:
        return super().weighted_sum(in_order(x, self.columns))

    def perceptron_rule(self, x: Array, y: int) -> None:
        """Learn from one example. Nothing changes if the answer was right."""
        error = y - float(self(x))
        self.nudge(x, error)

    def delta_rule(self, x: Array, y: int) -> None:
        """Learn from one example, by pulling z towards +1 for class 1 and -1 for class 0."""
        error = (2.0 * y - 1) - float(self.weighted_sum(x))
        self.nudge(x, error)

    def nudge(self, x: Array, error: float) -> None:
        self.w = self.w + self.learning_rate * error * np.asarray(x)
        self.b = self.b + self.learning_rate * error

    def fit(
        self, x: ArrayLike, y: ArrayLike, epochs: int = 10, rule: str = "perceptron"
    ) -> list[int]:
        """Go through the examples in order, and return the number still wrong after each epoch."""
        rules = {"perceptron": self.perceptron_rule, "delta": self.delta_rule}
        learn = look_up(rule, rules, "rule")
        require_count(epochs, "epochs")
        require_same_rows(x, y)
        self.columns = self.columns or column_names(x)
        data = Dataset(as_finite(in_order(x, self.columns), "x"), np.ravel(y))
        if strays := [label for label in data.y.tolist() if label not in (0, 1)]:
            raise ValueError(f"A perceptron's labels are 0 and 1, but y holds {strays[0]!r}.")
        mistakes = []
        for epoch in range(1, epochs + 1):
            with np.errstate(over="ignore", invalid="ignore"):
                for example, label in zip(data.x, data.y, strict=True):
                    learn(example, label)
                mistakes.append(int(np.sum(self(data.x) != data.y)))
            if not np.isfinite(self.w).all():
                raise ValueError(
                    f"The weights overflowed in epoch {epoch}, at learning rate "
                    f"{self.learning_rate}. Start again with a smaller rate, or smaller inputs."
                )
        return mistakes
