"""Everything that can be checked before the first training step, so that no step has to."""

import copy
from typing import Any

import numpy as np

from annlab._support.arrays import Array, as_finite, row_per_step
from annlab._support.checks import check_batch, require_instance
from annlab._support.class_weights import count_classes, with_class_weights
from annlab._support.dataframes import column_names, in_order
from annlab.dataset import Dataset, require_dataset
from annlab.layers.chain import last_layer, reach_of
from annlab.losses import Loss, ValueAndGradient
from annlab.network import Network

SEQUENCES_AT_A_TIME = 256


class Prepared:
    """The training data, x and y, in the form that the network and the loss need."""

    def __init__(self, network: Network, data: Dataset, loss: Loss) -> None:
        require_instance(network, Network, "ann.MLP([2, 8, 2])")
        require_dataset(data)
        require_instance(loss, Loss, "loss=ann.CrossEntropy()")
        reach = reach_of(network.layers)
        if loss.takes_logits and reach[0] == 0:
            raise ValueError(
                f"{type(loss).__name__} takes logits, which may be any number, but the network "
                f"ends with {last_layer(network.layers)!r}, which limits them. Remove that layer."
            )
        self.network, self.given_loss, self.readout = network, loss, copy.deepcopy(network.readout)
        self.columns = network.columns or column_names(data.x)
        self.target_columns = column_names(data.y) if data.y.shape[1:] > (1,) else None
        self.x, labels = self.read(data, is_training=True)
        self.y, counts = self.targets(labels)
        self.readout.learn(
            self.by_row(labels), self.output[-1], loss.takes_logits, has_text(data.y), reach
        )
        self.evaluate = with_class_weights(loss, counts, self.readout.classes)
        self.loss = self.over_steps if self.is_sequence else self.evaluate

    def adopt(self) -> None:
        """Tell the network about its data. This waits until every check has passed."""
        self.network.readout, self.network.columns = self.readout, self.columns

    def validation(self, data: Dataset) -> tuple[Array, Array]:
        require_dataset(data)
        try:
            x, labels = self.read(data, is_training=False)
            return x, self.targets(labels)[0]
        except ValueError as error:
            raise ValueError(f"In the validation data: {error}") from None

    def read(self, data: Dataset, is_training: bool) -> tuple[Array, Array]:
        network = self.network
        x = as_finite(in_order(data.x, self.columns), "x", network.dtype)
        check_batch(x)
        self.output = network(x[:1]).shape[len(network.stack) + 1 :]
        self.is_sequence = len(self.output) == 2 and not network.stack
        if len(self.output) != 1 and not self.is_sequence:
            raise ValueError(
                f"The network's output for one example has shape {self.output}, and a loss needs "
                "a row, or a row for each step. End it with ann.Flatten() or ann.Dense."
            )
        y = in_order(data.y, self.target_columns)
        if self.given_loss.takes_logits and has_text(y):
            y = self.readout.number_the_classes(y, self.output[-1], is_training)
        return x, y

    def targets(self, y: Array) -> tuple[Array, Any]:
        """Return y as the loss needs it, and how many of each class it has if they are weighed."""
        if not self.is_sequence:
            rows = self.rows_for(y)
            return rows, count_classes(self.given_loss, rows)
        if y.shape[1:] not in (self.output, self.output[:1], (self.output[0], 1)):
            raise ValueError(
                f"The network answers at each of {self.output[0]} steps, but y has shape "
                f"{y.shape}. Give y a target for each step, or leave out the last every_step=True."
            )
        # One-hot rows for every step would fill the memory, so each batch makes its own.
        y = as_finite(y, "y", self.network.dtype)
        parts = np.array_split(y, len(y) // SEQUENCES_AT_A_TIME + 1)
        return y, sum(count_classes(self.given_loss, self.rows_for(part)) for part in parts)

    def rows_for(self, y: Array) -> Array:
        y = self.by_row(y)
        return self.given_loss.targets(y, np.empty((len(y), self.output[-1]), self.network.dtype))

    def by_row(self, y: Array) -> Array:
        return y.reshape(-1, *y.shape[2:]) if self.is_sequence else y

    def over_steps(self, outputs: Array, y: Array) -> ValueAndGradient:
        value, gradient = self.evaluate(row_per_step(outputs), self.rows_for(y))
        return value, gradient.reshape(outputs.shape)


def has_text(y: Array) -> bool:
    return y.dtype.kind in "UTO" and any(isinstance(label, str) for label in y.flat)
