"""annlab: a small neural-network library, written to be read. Use it as `import annlab as ann`."""

from typing import TYPE_CHECKING, Any

from annlab import initializers
from annlab._support.targets import one_hot
from annlab.activations import (
    Activation,
    LeakyReLU,
    Linear,
    ReLU,
    Sigmoid,
    Softmax,
    Softplus,
    Step,
    Tanh,
    activation,
    leaky_relu,
    linear,
    log_softmax,
    relu,
    sigmoid,
    softmax,
    softplus,
    step,
    tanh,
)
from annlab.backprop import backprop
from annlab.data import datasets
from annlab.data.augmentation import Distort
from annlab.data.encoding import LabelEncoder, MultiHotEncoder, OneHotEncoder
from annlab.data.scaling import GapFiller, MinMaxScaler, Standardizer, Whitener
from annlab.data.splitting import k_fold, split
from annlab.dataset import Dataset
from annlab.gradcheck import gradcheck, numerical_gradient
from annlab.layer import Layer, Parameter
from annlab.layers.chain import Chain, Residual
from annlab.layers.convolution import Conv2D
from annlab.layers.dense import Dense
from annlab.layers.dropout import Dropout
from annlab.layers.normalization import BatchNorm, LayerNorm
from annlab.layers.pooling import AveragePool2D, Flatten, GlobalAveragePool2D, MaxPool2D
from annlab.layers.recurrent import LSTM, Recurrent
from annlab.losses import (
    BinaryCrossEntropy,
    CrossEntropy,
    Hinge,
    Loss,
    MeanAbsoluteError,
    MeanSquaredError,
)
from annlab.metrics import accuracy, confusion_matrix, f1, precision, r2, recall, rmse
from annlab.mlp import MLP
from annlab.network import Network, load
from annlab.neuron import Neuron
from annlab.optimizers import SGD, AdaGrad, Adam, Momentum, Nesterov, Optimizer, RMSProp
from annlab.perceptron import Perceptron
from annlab.regularizers import L1, L2
from annlab.schedules import CosineDecay, ExponentialDecay, Schedule, StepDecay
from annlab.training.history import History
from annlab.training.loop import run_epochs
from annlab.training.restarts import train_with_restarts
from annlab.training.run import DivergenceError
from annlab.training.stopping import CostThreshold, EarlyStopping, TimeLimit
from annlab.training.train import train

if TYPE_CHECKING:
    from annlab.course.notebook_checks import check, hint, quiz, solution

__version__ = "0.2.0"

__all__ = [
    "Neuron", "Perceptron",
    "linear", "step", "sigmoid", "tanh", "relu", "leaky_relu", "softplus", "softmax",
    "log_softmax", "activation", "Activation", "Linear", "Step", "Sigmoid", "Tanh", "ReLU",
    "LeakyReLU", "Softplus", "Softmax",
    "Layer", "Parameter", "Dense", "Dropout", "BatchNorm", "LayerNorm", "Conv2D", "MaxPool2D",
    "AveragePool2D", "GlobalAveragePool2D", "Flatten", "Recurrent", "LSTM", "Chain", "Residual",
    "initializers",
    "Network", "MLP", "load",
    "Loss", "MeanSquaredError", "MeanAbsoluteError", "BinaryCrossEntropy", "CrossEntropy", "Hinge",
    "L1", "L2", "backprop", "gradcheck", "numerical_gradient",
    "Optimizer", "SGD", "Momentum", "Nesterov", "AdaGrad", "RMSProp", "Adam",
    "Schedule", "StepDecay", "ExponentialDecay", "CosineDecay",
    "train", "run_epochs", "train_with_restarts", "History", "DivergenceError",
    "EarlyStopping", "CostThreshold", "TimeLimit",
    "Dataset", "datasets", "split", "k_fold", "Standardizer", "MinMaxScaler", "Whitener",
    "GapFiller", "one_hot", "LabelEncoder", "OneHotEncoder", "MultiHotEncoder", "Distort",
    "accuracy", "precision", "recall", "f1", "confusion_matrix", "rmse", "r2",
    "check", "hint", "solution", "quiz",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    """Load the exercises on first use, so that `import annlab` stays quick."""
    if name in ("check", "hint", "solution", "quiz"):
        from annlab.course import notebook_checks

        return getattr(notebook_checks, name)
    raise AttributeError(f"module 'annlab' has no attribute {name!r}")
