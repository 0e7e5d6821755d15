"""Every loss and penalty, against PyTorch and against finite differences."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import annlab as ann


def named(name):
    return lambda F, z, y: getattr(F, name)(z, y)


def hinge(F, z, y):
    return F.margin_ranking_loss(z, z.new_zeros(z.shape), y.double(), margin=1)


def quantities(rng, n, width):
    return rng.normal(size=(n, width))


def labels(rng, n, width):
    return rng.integers(0, width, n)


def yes_or_no(rng, n, width):
    return rng.integers(0, 2, (n, width)).astype(float)


def probabilities(rng, n, width):
    return rng.dirichlet(np.ones(width), n)


def signs(rng, n, width):
    return rng.choice([-1, 1], (n, width))


# The loss, PyTorch's version (given torch.nn.functional), how to draw targets, and the fewest
# outputs that it can have.
CASES = {
    "squared": (ann.MeanSquaredError(), named("mse_loss"), quantities, 1),
    "absolute": (ann.MeanAbsoluteError(), named("l1_loss"), quantities, 1),
    "binary": (ann.BinaryCrossEntropy(), named("binary_cross_entropy_with_logits"), yes_or_no, 1),
    "binary, soft": (
        ann.BinaryCrossEntropy(), named("binary_cross_entropy_with_logits"), probabilities, 2,
    ),
    "categorical": (ann.CrossEntropy(), named("cross_entropy"), labels, 2),
    "categorical, soft": (ann.CrossEntropy(), named("cross_entropy"), probabilities, 2),
    "hinge": (ann.Hinge(), hinge, signs, 1),
    "hinge, 0 and 1": (ann.Hinge(), lambda F, z, y: hinge(F, z, 2 * y - 1), yes_or_no, 1),
    "hinge, one against the rest": (
        ann.Hinge(), lambda F, z, y: hinge(F, z, 2 * F.one_hot(y, z.shape[1]) - 1), labels, 2,
    ),
}  # fmt: skip


@pytest.mark.parametrize("case", CASES)
@given(st.integers(1, 6), st.integers(0, 4), st.integers(0, 2**16))
def test_value_and_gradient(torch, case, n, extra, seed):
    loss, reference, draw, fewest = CASES[case]
    rng = np.random.default_rng(seed)
    z, y = rng.normal(0, 3, (n, fewest + extra)), draw(rng, n, fewest + extra)
    tensor = torch.tensor(z, requires_grad=True)
    expected = reference(torch.nn.functional, tensor, torch.tensor(y))
    expected.backward()
    value, gradient = loss(z, y)
    assert isinstance(value, float)
    assert_allclose(value, expected.item(), rtol=1e-9, atol=1e-9)
    assert_allclose(gradient, tensor.grad.numpy(), rtol=1e-9, atol=1e-9, strict=True)
    assert_allclose(gradient, ann.numerical_gradient(lambda: loss(z, y)[0], z), atol=1e-7)


@pytest.mark.parametrize("case", CASES)
def test_a_stack_of_outputs_is_scored_member_by_member(case):
    loss, _, draw, _ = CASES[case]
    rng = np.random.default_rng(0)
    z, y = rng.normal(size=(4, 5, 3)), draw(rng, 5, 3)
    values, gradients = loss(z, y)
    assert_allclose(values, [loss(member, y)[0] for member in z])
    assert_allclose(gradients, [loss(member, y)[1] for member in z])


@pytest.mark.parametrize("case", CASES)
def test_float32_outputs_get_a_float32_gradient(case):
    loss, _, draw, _ = CASES[case]
    _, gradient = loss(np.ones((5, 3), np.float32), draw(np.random.default_rng(0), 5, 3))
    assert gradient.dtype == np.float32


@pytest.mark.parametrize(
    ("kind", "size"), [(ann.L1, lambda W: np.abs(W).sum()), (ann.L2, lambda W: (W**2).sum() / 2)]
)
def test_penalties_count_weights_and_nothing_else(kind, size):
    net, penalty = ann.MLP([2, 3, 2], normalization="batch", dtype=float), kind(0.3)
    net.theta[:] = np.random.default_rng(0).normal(size=net.theta.shape)
    expected = 0.3 * (size(net.layers[0].W.value) + size(net.layers[-1].W.value))
    assert penalty.value(net) == pytest.approx(expected)
    net.gradient[:] = 1
    penalty.add_gradient(net)
    measured = ann.numerical_gradient(lambda: penalty.value(net), net.theta)
    assert_allclose(net.gradient, 1 + measured, atol=1e-8)
