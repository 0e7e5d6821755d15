"""Trying one batch on a copy of the network, to find faults that would raise no error."""

import numpy as np

from annlab._support.nesting import held_by
from annlab._support.slips import is_own
from annlab.backprop import backprop
from annlab.layer import Layer, Parameter, all_layers
from annlab.layers.normalization import BatchNorm
from annlab.training.preparation import Prepared

UNTOUCHED = 1e30  # No real gradient is this number, and adding one leaves it as it is.


def rehearse(data: Prepared, batch_size: int) -> None:
    layers, rows = list(all_layers(data.network.layers)), min(batch_size, len(data.x), 4)
    has_own = any(is_own(type(layer)) for layer in layers)
    if not has_own and not (rows == 1 and any(isinstance(layer, BatchNorm) for layer in layers)):
        return
    twin, x = data.network.copy(), data.x[:rows]
    for layer, a in zip(twin.layers, [x, *twin.layer_outputs(x)], strict=False):
        require_repeatable(layer, a)
    twin.gradient = UNTOUCHED
    with np.errstate(all="ignore"):
        backprop(twin, data.loss, x, data.y[:rows])
    for layer in all_layers(twin.layers):
        is_normalising = isinstance(layer, BatchNorm) and not layer.is_frozen
        if is_normalising and rows == 1 and not np.any(getattr(layer, "variance", 1)):
            raise ValueError(
                "Batch normalisation turns a batch of one example into zeros. "
                "Use a larger batch_size, or ann.LayerNorm."
            )
        if is_own(type(layer)):
            require_gradients(layer)


def require_repeatable(layer: Layer, x: np.ndarray) -> None:
    if not np.array_equal(layer.predict(x), layer.predict(x), equal_nan=True):
        kinds = [type(part).__name__ for part in all_layers([layer]) if is_own(type(part))]
        raise ValueError(
            f"{' or '.join(dict.fromkeys(kinds))} predicts differently each time. Draw any random "
            "numbers from self.rng, and give it a method predict(self, x) that draws none."
        )


def require_gradients(layer: Layer) -> None:
    own, kind = dict(held_by(layer, Parameter)), type(layer).__name__
    for name, p in layer.parameters().items():
        if p.learned and (p.grad == p.grad.dtype.type(UNTOUCHED)).any():
            cure = f"overwrite self.{name}.grad, with = and not +=" if name in own else None
            inner = f"call the backward of its layer {name.rpartition('.')[0]}"
            raise ValueError(f"{kind}.backward must {cure or inner}, or {name} cannot learn.")
