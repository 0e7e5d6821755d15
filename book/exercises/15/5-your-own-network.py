import numpy as np

import annlab as ann
from annlab.course import Goal, earlier

he_weights = earlier("he-weights")
train_epoch = earlier("one-epoch")
cross_entropy = earlier("own-cross-entropy")
forward = earlier("forward-pass")


def starter(x, y, new_x):
    """Train a network on (x, y). Return the digit that it reads in each row of new_x."""
    rng = np.random.default_rng(0)
    weights = [he_weights(rng.normal(size=(784, 10)))]
    biases = [np.zeros(10)]
    # Add a hidden layer above, and train here.
    print("cost", cross_entropy(forward(x, weights, biases)[-1], y))
    return forward(new_x, weights, biases)[-1].argmax(axis=1)


def solution(x, y, new_x):
    rng = np.random.default_rng(0)
    weights = [he_weights(rng.normal(size=shape)) for shape in [(784, 48), (48, 10)]]
    biases = [np.zeros(48), np.zeros(10)]
    for rate in [0.3, 0.3, 0.3, 0.3, 0.2, 0.1]:
        order = rng.permutation(len(x))
        weights, biases = train_epoch(weights, biases, x, y, order, 32, rate)
    print("cost", cross_entropy(forward(x, weights, biases)[-1], y))
    return forward(new_x, weights, biases)[-1].argmax(axis=1)


def returns_logits(x, y, new_x):
    """You returned ten numbers for each picture. Use argmax(axis=1) to pick the digit."""
    return forward(new_x, [np.zeros((784, 10))], [np.zeros(10)])[-1]


def reads_the_training_digits(x, y, new_x):
    """You returned an answer for each training picture. Run the network on new_x."""
    return forward(x, [np.zeros((784, 10))], [np.zeros(10)])[-1].argmax(axis=1)


def drops_the_new_weights(x, y, new_x):
    """That is little better than guessing. Keep what train_epoch returns, and check the rate."""
    weights, biases = [he_weights(np.random.default_rng(0).normal(size=(784, 10)))], [np.zeros(10)]
    train_epoch(weights, biases, x, y, np.arange(len(x)), 100, 0.1)
    return forward(new_x, weights, biases)[-1].argmax(axis=1)


def stops_too_soon(x, y, new_x):
    """It is learning. Give it a hidden layer and more epochs, and lower the rate near the end."""
    weights, biases = [np.zeros((784, 10))], [np.zeros(10)]
    weights, biases = train_epoch(weights, biases, x, y, np.arange(len(x)), 100, 0.1)
    return forward(new_x, weights, biases)[-1].argmax(axis=1)


def problem(rng):
    training, validation = ann.datasets.small_mnist()
    x, y = training[rng.permutation(len(training))]
    new_x, labels = validation[rng.permutation(len(validation))]
    return {"x": x, "y": y, "new_x": new_x}, labels


def accuracy(answers, labels):
    if np.shape(answers) != labels.shape:
        raise ValueError(f"The answers have shape {np.shape(answers)}, and need {labels.shape}.")
    return np.mean(answers == labels)


exercise = Goal(
    title="Your own network",
    statement="""
    Here the parts of your own network come together, with no help from annlab. `x` holds 3,000
    digits, shaped `(3000, 784)`, and `y` their labels. Build a network, train it, and return its
    answers for the 1,000 rows of `new_x`, as whole numbers shaped `(1000,)`. At least 88% must be
    right.

    You are given `he_weights`, `forward`, `train_epoch`, `cross_entropy` and all that they rest on.
    The call `train_epoch(weights, biases, x, y, order, batch_size, rate)` returns the new weights
    and biases, and `forward(x, weights, biases)[-1]` gives the logits. Print the cost as you go, to
    see whether it is falling.
    """,
    name="read_digits",
    starter=starter,
    solution=solution,
    given=[he_weights, train_epoch, cross_entropy, forward],
    may_use_annlab=False,
    problem=problem,
    measure=accuracy,
    measured="the accuracy",
    at_least=0.88,
    mistakes={
        returns_logits: lambda answers, labels: np.shape(answers)[1:] == (10,),
        reads_the_training_digits: lambda answers, labels: len(answers) == 3000,
        drops_the_new_weights: lambda answers, labels: accuracy(answers, labels) < 0.3,
        stops_too_soon: lambda answers, labels: accuracy(answers, labels) >= 0.3,
    },
    hints=[
        "For 48 hidden units, the weights are shaped `(784, 48)` and `(48, 10)`, and the biases "
        "`(48,)` and `(10,)`.",
        "In each epoch, draw `order = rng.permutation(len(x))`, and then set "
        "`weights, biases = train_epoch(...)`.",
        "Try batches of 32 for six epochs, at a rate of 0.3 that falls to 0.1 by the last.",
    ],
    explanation="""
    If you did the earlier parts, you have now written every step, from the ReLU to the backward
    pass. This chapter's reader adds more data, more units, better steps and augmentation.
    """,
    points=5,
)
