import numpy as np

import annlab as ann
from annlab.course import Goal


def starter(x):
    """Return one new feature for each row of x, as an array of shape (n,)."""
    return np.zeros(len(x))


def solution(x):
    return x[:, 0] * x[:, 1]


def another_sum(x):
    """Your feature is itself a weighted sum of the inputs, so the boundary is still straight."""
    return x[:, 0] + x[:, 1]


def whole_table(x):
    """Return one number for each row. The two columns are x[:, 0] and x[:, 1]."""
    return x**2


def problem(rng):
    x = rng.uniform(0.5, 1, (40, 2)) * rng.choice([-1, 1], (40, 2))
    return {"x": x}, x


def still_wrong(feature, x):
    y = (x[:, 0] > 0) != (x[:, 1] > 0)
    table = np.column_stack([x, np.reshape(feature, len(x))])
    return ann.Perceptron(3).fit(table, y.astype(int), epochs=40)[-1]


def is_a_weighted_sum(feature, x):
    table = np.column_stack([x, np.ones(len(x))])
    return np.allclose(table @ np.linalg.lstsq(table, feature)[0], feature)


exercise = Goal(
    title="XOR by the back door",
    statement="""
    Each row of `x`, shaped `(40, 2)`, is a point near one of the corners $(\\pm 1, \\pm 1)$. Its
    label is 1 when exactly one of its two inputs is positive, so no line separates the classes.
    Invent a third feature, worked out from the other two, and return it with shape `(40,)`. We
    shall train a perceptron on all three for 40 passes, and it must get every point right.
    """,
    name="third_feature",
    starter=starter,
    solution=solution,
    problem=problem,
    measure=still_wrong,
    measured="the number of points still wrong",
    at_most=0,
    mistakes={
        whole_table: lambda feature, x: np.shape(feature) == x.shape,
        another_sum: is_a_weighted_sum,
    },
    hints=[
        "Adding or subtracting the inputs cannot help. What other arithmetic is there?",
        "What has one sign when two numbers agree in sign, and the other sign when they differ?",
    ],
    explanation="""
    The product is negative for class 1 and positive for class 0, so a flat boundary in three
    dimensions separates them. Here you invented the feature. A network learns its own.
    """,
    may_use_annlab=False,
    problems=8,
)
