"""Every layer and activation, against PyTorch and against finite differences."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import annlab as ann

sizes, seeds = st.integers(1, 4), st.integers(0, 2**16)


@pytest.fixture(scope="module")
def F(torch):
    return torch.nn.functional


def close(ours, theirs):
    theirs = theirs.detach().numpy()
    assert ours.shape == theirs.shape
    assert_allclose(ours, theirs, rtol=1e-9, atol=1e-9)


def agrees(torch, layer, shape, seed, reference):
    """Compare a layer with `reference(x, **parameters)`, at random inputs and parameters."""
    rng = np.random.default_rng(seed)
    x = rng.normal(size=shape)
    learned = {name: p for name, p in layer.parameters().items() if p.learned}
    for p in learned.values():
        p.value = rng.normal(size=p.shape)
    tensors = {name: torch.tensor(p.value, requires_grad=True) for name, p in learned.items()}
    inputs = torch.tensor(x, requires_grad=True)
    expected = reference(inputs, **tensors)
    g = rng.normal(size=tuple(expected.shape))
    expected.backward(torch.tensor(g))

    x_before, g_before = x.copy(), g.copy()
    close(layer.forward(x), expected)
    for _ in range(2):  # A second pass must overwrite the gradients, and not double them.
        close(layer.backward(g), inputs.grad)
        for name, p in learned.items():
            close(p.grad, tensors[name].grad)
    assert_array_equal(x, x_before)
    assert_array_equal(g, g_before)
    check = ann.gradcheck(layer, x)
    assert check, check


ACTIVATIONS = {
    "linear": lambda F, z: z * 1,
    "step": lambda F, z: F.relu(z.sign()),
    "sigmoid": lambda F, z: z.sigmoid(),
    "tanh": lambda F, z: z.tanh(),
    "relu": lambda F, z: F.relu(z),
    "leaky_relu": lambda F, z: F.leaky_relu(z),
    "softplus": lambda F, z: F.softplus(z),
}


@pytest.mark.parametrize("name", ACTIVATIONS)
@given(st.lists(sizes, min_size=2, max_size=3), seeds)
def test_activation_layer(torch, F, name, shape, seed):
    agrees(torch, ann.activation(name), shape, seed, lambda z: ACTIVATIONS[name](F, z))


@pytest.mark.parametrize("name", ACTIVATIONS)
def test_activation_function_and_derivative(torch, F, name):
    z = np.linspace(-15, 15, 61)  # This includes the kink at 0.
    tensor = torch.tensor(z, requires_grad=True)
    expected = ACTIVATIONS[name](F, tensor)
    expected.sum().backward()
    close(getattr(ann, name)(z), expected)
    close(ann.activation(name).derivative(z), tensor.grad)


@given(sizes, st.floats(0, 2), seeds)
def test_leaky_relu_with_any_leak(torch, F, n, leak, seed):
    agrees(torch, ann.LeakyReLU(leak), (n, 3), seed, lambda z: F.leaky_relu(z, leak))


@given(sizes, sizes, seeds)
def test_softmax(torch, F, n, classes, seed):
    agrees(torch, ann.Softmax(), (n, classes), seed, lambda z: F.softmax(z, -1))
    z = np.random.default_rng(seed).normal(0, 50, (n, classes))
    close(ann.log_softmax(z), F.log_softmax(torch.tensor(z), -1))


@given(sizes, sizes, sizes, seeds)
def test_dense(torch, F, n, inputs, units, seed):
    agrees(
        torch, ann.Dense(inputs, units), (n, inputs), seed, lambda x, W, b: F.linear(x, W.T, b[0])
    )


@given(sizes, sizes, st.floats(0, 0.9), seeds)
def test_dropout_given_its_mask(torch, n, features, rate, seed):
    kept = torch.tensor(ann.Dropout(rate).forward(np.ones((n, features))) != 0)
    agrees(torch, ann.Dropout(rate), (n, features), seed, lambda x: x * kept / (1 - rate))


def test_dropout_drops_its_share_afresh_for_each_row_and_step():
    layer, x = ann.Dropout(0.3), np.ones((200, 200))
    first = layer.forward(x)
    assert np.mean(first == 0) == pytest.approx(0.3, abs=0.01)
    assert len(np.unique(first, axis=0)) == 200
    assert not np.array_equal(first, layer.forward(x))


@given(sizes, sizes, seeds)
def test_layer_norm(torch, F, n, features, seed):
    def reference(x, gamma, beta):
        return F.layer_norm(x, (features,), gamma[0], beta[0])

    agrees(torch, ann.LayerNorm(features), (n, features), seed, reference)


@given(st.integers(2, 5), sizes, st.just(()) | st.tuples(sizes, sizes), st.floats(0, 0.9), seeds)
def test_batch_norm_in_training_and_prediction(torch, F, n, features, image, momentum, seed):
    layer, shape = ann.BatchNorm(features, momentum), (n, features, *image)
    running = torch.zeros(features).double(), torch.ones(features).double()

    def reference(x, gamma, beta):
        return F.batch_norm(x, *running, gamma[0], beta[0], training=True, momentum=momentum)

    agrees(torch, layer, shape, seed, reference)
    x = np.random.default_rng(seed + 1).normal(size=shape)
    gamma, beta = torch.tensor(layer.gamma.value[0]), torch.tensor(layer.beta.value[0])
    close(layer.predict(x), F.batch_norm(torch.tensor(x), *running, gamma, beta))


small, spare = st.integers(1, 3), st.integers(0, 3)


@given(small, small, small, small, small, st.integers(0, 2), spare, spare, seeds)
def test_convolution(torch, F, n, channels, filters, size, stride, padding, rows, columns, seed):
    least = max(1, size - 2 * padding)
    agrees(
        torch,
        ann.Conv2D(channels, filters, size, stride, padding),
        (n, channels, least + rows, least + columns),
        seed,
        lambda x, W, b: F.conv2d(x, W, b[:, 0], stride, padding),
    )


@pytest.mark.parametrize(
    ("kind", "twin"), [(ann.MaxPool2D, "max_pool2d"), (ann.AveragePool2D, "avg_pool2d")]
)
@given(small, small, small, st.none() | sizes, spare, spare, seeds)
def test_pooling(torch, F, kind, twin, n, channels, size, stride, rows, columns, seed):
    shape = (n, channels, size + rows, size + columns)
    agrees(torch, kind(size, stride), shape, seed, lambda x: getattr(F, twin)(x, size, stride))


@given(st.integers(2, 3), small, seeds)
def test_tied_maxima_give_the_gradient_to_one_of_them(torch, F, size, stride, seed):
    rng = np.random.default_rng(seed)
    x, layer = rng.integers(0, 2, (2, 2, 6, 5)).astype(float), ann.MaxPool2D(size, stride)
    g = rng.normal(size=layer.forward(x).shape)
    tensor = torch.tensor(x, requires_grad=True)
    F.max_pool2d(tensor, size, stride).backward(torch.tensor(g))
    close(layer.backward(g), tensor.grad)
    assert layer.backward(g).sum() == pytest.approx(g.sum())


@given(st.lists(small, min_size=2, max_size=4), seeds)
def test_flatten(torch, shape, seed):
    agrees(torch, ann.Flatten(), shape, seed, lambda x: x.flatten(1))


@pytest.mark.parametrize(("kind", "twin"), [(ann.Recurrent, "RNN"), (ann.LSTM, "LSTM")])
@given(small, sizes, small, small, st.booleans(), seeds)
def test_recurrent_layers(torch, kind, twin, n, steps, inputs, units, every_step, seed):
    def reference(x, W, U, b):
        weights = {"weight_ih_l0": W.T, "weight_hh_l0": U.T, "bias_ih_l0": b[0]}
        weights["bias_hh_l0"] = torch.zeros_like(b[0])
        module = getattr(torch.nn, twin)(inputs, units, batch_first=True).double()
        states, _ = torch.func.functional_call(module, weights, (x,))
        return states if every_step else states[:, -1]

    agrees(torch, kind(inputs, units, every_step), (n, steps, inputs), seed, reference)


def test_backprop_through_a_whole_convolutional_network(torch, F):
    first, second, dense = ann.Conv2D(2, 3, 3, padding=1), ann.Conv2D(3, 2, 2), ann.Dense(12, 4)
    layers = [first, ann.ReLU(), ann.MaxPool2D(2), second, ann.Tanh(), ann.Flatten(), dense]
    net = ann.Network(layers, dtype=float)
    x, y = np.random.default_rng(0).normal(size=(5, 2, 8, 6)), np.array([0, 3, 1, 2, 3])
    tensors = [torch.tensor(p.value, requires_grad=True) for p in net.parameters()]
    W1, b1, W2, b2, W3, b3 = tensors
    a = F.max_pool2d(F.conv2d(torch.tensor(x), W1, b1[:, 0], padding=1).relu(), 2)
    logits = F.conv2d(a, W2, b2[:, 0]).tanh().flatten(1) @ W3 + b3
    expected = F.cross_entropy(logits, torch.tensor(y))
    expected.backward()
    close(net(x), logits)
    for _ in range(2):
        close(np.array(ann.backprop(net, ann.CrossEntropy(), x, y)), expected)
        close(net.gradient, torch.cat([tensor.grad.flatten() for tensor in tensors]))


@given(sizes, sizes, sizes, sizes, seeds)
def test_dense_and_layer_normalisation_over_sequences(torch, F, n, steps, inputs, units, seed):
    shape = (n, steps, inputs)
    agrees(torch, ann.Dense(inputs, units), shape, seed, lambda x, W, b: F.linear(x, W.T, b[0]))
    agrees(
        torch, ann.LayerNorm(3), (n, steps, 3), seed,
        lambda x, gamma, beta: F.layer_norm(x, (3,), gamma[0], beta[0]),
    )  # fmt: skip


@pytest.mark.filterwarnings("ignore:Using padding='same'")
@given(sizes, sizes, sizes, st.integers(1, 3), seeds)
def test_same_padding(torch, F, size, rows, columns, stride, seed):
    layer = ann.Conv2D(2, 3, size, stride, padding="same")
    agrees(
        torch, layer, (2, 2, rows, columns), seed,
        lambda x, W, b: F.conv2d(x, W, b[:, 0], padding="same")[:, :, ::stride, ::stride],
    )  # fmt: skip


@given(st.integers(2, 5), st.integers(1, 3), st.integers(3, 6), st.integers(1, 2), seeds)
def test_pooling_with_padding(torch, F, size, stride, rows, padding, seed):
    padding, shape = min(padding, size // 2), (2, 2, rows, 4)
    window = size, stride, padding
    agrees(torch, ann.MaxPool2D(*window), shape, seed, lambda x: F.max_pool2d(x, *window))
    agrees(
        torch, ann.AveragePool2D(*window), shape, seed,
        lambda x: F.avg_pool2d(x, *window, count_include_pad=False),
    )  # fmt: skip


@pytest.mark.parametrize("kind", [ann.MaxPool2D, ann.AveragePool2D])
@pytest.mark.parametrize("size", [2, 3])
def test_pooling_with_same_padding_keeps_a_plain_image_plain(kind, size):
    x = np.full((1, 1, 5, 4), -2.0)
    assert_array_equal(kind(size, 1, "same").forward(x), x, strict=True)


@given(sizes, sizes, sizes, seeds)
def test_global_average_pooling(torch, F, n, rows, columns, seed):
    agrees(
        torch, ann.GlobalAveragePool2D(), (n, 2, rows, columns), seed,
        lambda x: F.adaptive_avg_pool2d(x, 1).flatten(1),
    )  # fmt: skip


@given(sizes, seeds)
def test_a_residual_block_with_and_without_a_shortcut(torch, F, n, seed):
    def reference(x, **parameters):
        W, b, *rest = parameters.values()
        return (x @ W + b).tanh() + (x @ rest[0] + rest[1] if rest else x)

    for units, shortcut in [(3, None), (2, ann.Dense(3, 2))]:
        block = ann.Residual([ann.Dense(3, units), ann.Tanh()], shortcut)
        agrees(torch, block, (n, 3), seed, reference)
