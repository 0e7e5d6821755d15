"""annlab's multilayer perceptron as scikit-learn estimators. This module needs scikit-learn."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from annlab._support.arrays import Array
from annlab._support.checks import require_between
from annlab.activations import softmax
from annlab.data.scaling import Standardizer
from annlab.data.splitting import split
from annlab.dataset import Dataset
from annlab.losses import CrossEntropy, Loss, MeanSquaredError
from annlab.mlp import MLP
from annlab.optimizers import Adam
from annlab.regularizers import L2
from annlab.training.stopping import EarlyStopping
from annlab.training.train import train

try:
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_classifier
    from sklearn.utils import check_random_state
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        "annlab.estimators needs scikit-learn 1.6 or later: pip install --upgrade scikit-learn"
    ) from error

__all__ = ["MLPClassifier", "MLPRegressor"]

FLOATS = [np.float64, np.float32]


class MLPEstimator(BaseEstimator):  # type: ignore[misc]
    """What the two estimators share: their settings, and the call to `train`."""

    def __init__(
        self,
        hidden_layer_sizes: int | Sequence[int] = (100,),
        activation: str = "relu",
        *,
        learning_rate: float = 1e-3,
        batch_size: int | None = 32,
        epochs: int = 100,
        l2: float = 1e-4,
        dropout: float = 0.0,
        early_stopping: bool = False,
        validation_fraction: float = 0.2,
        patience: int = 10,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.activation = activation
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.epochs = epochs
        self.l2 = l2
        self.dropout = dropout
        self.early_stopping = early_stopping
        self.validation_fraction = validation_fraction
        self.patience = patience
        self.random_state = random_state

    def _fit(self, data: Dataset, outputs: int, loss: Loss) -> Self:
        seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        validation = stop = None
        if self.early_stopping:
            require_between(self.validation_fraction, "validation_fraction", 0, below=1)
            shares = (1 - self.validation_fraction, self.validation_fraction)
            data, validation = split(data, shares, stratify=is_classifier(self), seed=seed)
            stop = EarlyStopping(self.patience)
        sizes = [data.x.shape[1], *np.ravel(self.hidden_layer_sizes).tolist(), outputs]
        network = MLP(sizes, self.activation, dropout=self.dropout, seed=seed, dtype=data.x.dtype)
        history = train(
            network, data, loss=loss, optimizer=Adam(self.learning_rate), epochs=self.epochs,
            batch_size=self.batch_size, validation=validation, stop=stop, penalty=L2(self.l2),
            seed=seed, progress=False,
        )  # fmt: skip
        self.network_, self.history_ = network, history
        return self

    def _outputs(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "network_")
        return self.network_(validate_data(self, X, reset=False, dtype=FLOATS))


class MLPClassifier(ClassifierMixin, MLPEstimator):  # type: ignore[misc]
    """An `ann.MLP` trained with Adam on the cross-entropy. Standardise its inputs first.

    `l2` is the strength of `ann.L2`. With `early_stopping`, the share `validation_fraction` of the
    rows is held out, and training ends when its loss has not improved for `patience` epochs.
    Fitting sets `network_`, `history_` and `classes_`.

    >>> from annlab.estimators import MLPClassifier
    >>> data = ann.datasets.moons(200)
    >>> model = MLPClassifier(learning_rate=0.01, epochs=30).fit(data.x, data.y)
    >>> model.score(data.x, data.y) > 0.97
    True
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train a new network on the rows X (n, features) and their labels y (n,)."""
        x, labels = validate_data(self, X, y, dtype=FLOATS)
        check_classification_targets(labels)
        self.classes_, numbers = np.unique(labels, return_inverse=True)
        if len(self.classes_) < 2:
            raise ValueError("y holds only one class. Give examples of at least two.")
        return self._fit(Dataset(x, numbers), len(self.classes_), CrossEntropy())

    def predict_proba(self, X: ArrayLike) -> Array:
        """Return the probability of each of `classes_` for each row."""
        return softmax(self._outputs(X))

    def predict(self, X: ArrayLike) -> Array:
        """Return the most likely class of each row."""
        likeliest = self._outputs(X).argmax(axis=-1)
        return self.classes_[likeliest]


class MLPRegressor(RegressorMixin, MLPEstimator):  # type: ignore[misc]
    """An `ann.MLP` trained with Adam on the mean squared error. Standardise its inputs first.

    It takes the settings of `MLPClassifier`. It standardises the targets itself, so they may be in
    any units; `history_` holds the losses on that scale.

    >>> from annlab.estimators import MLPRegressor
    >>> x = np.linspace(-1, 1, 100)[:, None]
    >>> MLPRegressor().fit(x, 5000 + 300 * x[:, 0]).score(x, 5000 + 300 * x[:, 0]) > 0.99
    True
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train a new network on the rows X (n, features) and targets y, (n,) or (n, outputs)."""
        x, targets = validate_data(self, X, y, dtype=FLOATS, multi_output=True, y_numeric=True)
        self.target_scaler_ = Standardizer(targets)
        outputs = targets[0].size
        return self._fit(Dataset(x, self.target_scaler_(targets)), outputs, MeanSquaredError())

    def predict(self, X: ArrayLike) -> Array:
        """Return the predictions, in the units and the shape of the training targets."""
        outputs = self._outputs(X)
        return self.target_scaler_.inverse(outputs).reshape(-1, *self.target_scaler_.columns)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags
