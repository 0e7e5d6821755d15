"""How a network's outputs become labels, which it learns from the targets that it trains on."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from annlab._support.arrays import Array

MOST_LEVELS = 20  # One output that is trained on more whole numbers than this is a quantity.
Reach = tuple[float, float]  # The least and the greatest output that the last layer can give.


@dataclass
class Readout:
    classes: list[Any] | None = None
    named_by_user: bool = False
    cuts: list[float] = field(default_factory=lambda: [0.0])  # A quantity has none.
    several_labels: bool = False

    def set_names(self, classes: Any) -> None:
        names = None if classes is None else np.asarray(list(classes)).tolist()
        if isinstance(classes, str | set) or (names and len(set(names)) < len(names)):
            raise ValueError("classes must be a list, with a different name for each class.")
        self.classes, self.named_by_user = names, names is not None

    def is_yes_or_no(self, scores: Array) -> bool:
        return scores.shape[-1] == 1 or self.several_labels

    def by_cut_off(self, scores: Array) -> Array:
        if not self.cuts:
            raise ValueError(
                "This network was trained to predict a quantity, so it has no classes. "
                "Call net(x), and compare the result with a cut-off of your own."
            )
        index = np.searchsorted(self.cuts, scores)
        if self.several_labels:
            return index if self.named_by_user else self.labels_at(index, 2)
        return self.labels_at(index[..., 0], len(self.cuts) + 1)

    def labels_at(self, index: Array, count: int) -> Array:
        if self.classes is None:
            return index
        if len(self.classes) != count:
            raise ValueError(
                f"net.classes has {len(self.classes)} names, and the network tells {count} classes "
                "apart. Give one name for each, or set it to None."
            )
        return np.array(self.classes)[index]

    def number_the_classes(self, labels: Array, outputs: int, is_training: bool) -> Array:
        """Replace text labels by numbers, and keep their names."""
        names = labels.ravel().tolist()
        if gaps := [row for row, name in enumerate(names) if not isinstance(name, str)]:
            raise ValueError(
                f"y[{gaps[0]}] is {names[gaps[0]]!r} among text labels. Fix or drop it."
            )
        is_new_task = (
            is_training and not self.named_by_user and set(names).isdisjoint(self.classes or [])
        )
        classes = self.classes if self.classes and not is_new_task else sorted(set(names))
        if len(classes) != max(outputs, 2):
            raise ValueError(
                f"y has {len(classes)} classes, {classes[:10]}, and the network {outputs} outputs. "
                "Give the last layer one unit for each class."
            )
        if strays := set(names) - set(classes):
            raise ValueError(
                f"The label {min(strays)!r} is not among the network's classes, {classes[:10]}. "
                "Check its spelling, or train a new network on data that includes it."
            )
        self.classes, number = classes, {name: index for index, name in enumerate(classes)}
        return np.reshape([number[name] for name in names], labels.shape)

    def learn(
        self, y: Array, outputs: int, takes_logits: bool, are_names: bool, reach: Reach
    ) -> None:
        """y is as the user gave it, with a row or a label for each example, and text numbered."""
        rows = y.astype(float).reshape(len(y), -1)
        levels, is_choice = self.levels_of(rows), outputs > 1 and rows.shape[1] == 1
        if outputs > 1 and not is_choice:
            one_each = ((rows == rows.max()).sum(axis=1) == 1).all() or np.allclose(
                rows.sum(1), 1, atol=1e-3
            )
            self.several_labels = not one_each and (takes_logits or len(levels) == 2)
            if not self.several_labels:
                was_pair = self.classes and not isinstance(self.classes[0], str)
                self.name(None if was_pair else self.classes)
                return
        else:
            self.several_labels = False
        if takes_logits or is_choice:
            self.cuts, levels = [0.0], levels if levels == [-1, 1] else []
        elif levels:
            aims = np.clip(levels, *reach)  # A sigmoid that is asked for -1 can only approach 0.
            self.cuts = ((aims[1:] + aims[:-1]) / 2).tolist()
        else:  # These are probabilities, or else a quantity, of which only a sign makes sense.
            self.cuts = (
                [0.5] if rows.min() >= 0 and rows.max() <= 1 else [0.0] * bool(rows.min() < 0)
            )
        if not are_names:
            self.name(None if levels in ([], [0, 1]) else levels)

    def levels_of(self, rows: Array) -> list[Any]:
        """Return the few values that the targets take, or none if they are not like labels."""
        few = np.unique(rows[:1000])
        values = np.unique(rows).tolist() if len(few) <= MOST_LEVELS else []
        if all(value.is_integer() for value in values):
            values = [int(value) for value in values]
        elif len(values) > 2:
            return []
        # A part of the data may lack a class.
        for known in (self.classes or [], [0, 1], [-1, 1]):
            if values and set(values) < set(known):
                return list(known)
        return values if 1 < len(values) <= MOST_LEVELS else []

    def name(self, classes: list[Any] | None) -> None:
        if not self.named_by_user:
            self.classes = classes
