"""Layers inside layers behave as outer ones do."""

import tempfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import annlab as ann
from annlab.layer import all_layers
from tests.core.own_parts import Block, Both, Gain

WIDTH = 3
DATA = ann.Dataset(np.random.default_rng(0).normal(size=(12, WIDTH)), np.arange(12) % 2)
LEAVES = {
    "dense": lambda: ann.Dense(WIDTH, WIDTH),
    "tanh": ann.Tanh,
    "dropout": lambda: ann.Dropout(0.3),
    "batch": lambda: ann.BatchNorm(WIDTH),
    "layer": lambda: ann.LayerNorm(WIDTH),
    "gain": lambda: Gain(WIDTH, offset=0.5),
    "block": lambda: Block(WIDTH),
}
BRANCHES = {
    "chain": ann.Chain,
    "residual": ann.Residual,
    "shortcut": lambda layers: ann.Residual(layers[1:], shortcut=layers[0]),
    "both": lambda layers: Both(layers[0], right=ann.Chain(layers[1:])),
}
plans = st.recursive(
    st.sampled_from(list(LEAVES)),
    lambda inner: st.tuples(
        st.sampled_from(list(BRANCHES)), st.lists(inner, min_size=1, max_size=3)
    ),
    max_leaves=7,
)


def layer_for(plan):
    if isinstance(plan, str):
        return LEAVES[plan]()
    return BRANCHES[plan[0]]([layer_for(inner) for inner in plan[1]])


def network_for(plan, seed=0):
    return ann.Network([layer_for(plan), ann.Dense(WIDTH, 2)], seed=seed)


def train(net):
    optimizer = ann.Adam(0.03, weight_decay=0.1)
    ann.train(net, DATA, optimizer=optimizer, penalty=ann.L2(0.1), epochs=2, batch_size=4)
    return net


@settings(max_examples=80)
@given(plans, st.randoms(use_true_random=False))
def test_any_nested_network(plan, random):
    net = train(network_for(plan))
    assert_array_equal(net.state, train(network_for(plan)).state)

    frozen = random.choice(list(all_layers(net.layers[:1]))).freeze()
    before, last = [p.value.copy() for p in frozen.parameters().values()], net.layers[1].b.value + 0
    train(net)
    for p, value in zip(frozen.parameters().values(), before, strict=True):
        assert_array_equal(p.value, value)
    assert not np.array_equal(net.layers[1].b.value, last)

    state, outputs = net.state.copy(), net(DATA.x)
    assert_array_equal(net(DATA.x), outputs)
    assert_allclose(net(DATA.x[5:6]), outputs[5:6], atol=1e-4)
    assert_array_equal(net.state, state)
    assert outputs.dtype == np.float32

    with tempfile.TemporaryDirectory() as folder:
        net.save(Path(folder, "net.npz"))
        loaded = ann.load(Path(folder, "net.npz"), Gain, Block, Both)
    assert_array_equal(loaded(DATA.x), outputs)
    assert loaded.summary((WIDTH,)) == net.summary((WIDTH,))
    assert_array_equal(train(loaded).state, train(net).state)


@given(plans)
def test_any_nested_network_agrees_with_finite_differences(plan):
    check = ann.gradcheck(network_for(plan), DATA.x[:5], tolerance=1e-4)
    assert check, check


def test_a_chain_is_the_same_as_its_layers_in_a_row():
    def layers():
        return [ann.Dense(3, 4), ann.BatchNorm(4), ann.ReLU(), ann.Dense(4, 2)]

    flat, chained = ann.Network(layers(), seed=3), ann.Network([ann.Chain(layers())], seed=3)
    assert_array_equal(train(flat).state, train(chained).state)


def test_seeds_reach_inner_layers():
    first, second = (ann.Network([Block(3), Block(3)], seed=seed).layers for seed in (1, 2))
    weights = [block.dense.W.value.tobytes() for block in first + second]
    assert len(set(weights)) == 4
    masks = set()
    for seed in (1, 2):
        net = ann.Network([Block(3), Block(3)])
        ann.train(net, DATA, epochs=1, shuffle=False, seed=seed)
        masks |= {block.rest[-1].mask.tobytes() for block in net.layers}
    assert len(masks) == 4


def test_a_stack_of_nested_networks_trains_as_each_would_alone():
    def build(**options):
        inner = [ann.Dense(3, 3), ann.LayerNorm(3), ann.Dropout(0.2)]
        return train(ann.Network([ann.Residual(inner), ann.Dense(3, 2)], **options))

    stack = build(copies=2, seed=[4, 5])
    assert_allclose(stack.member(1)(DATA.x), build(seed=5)(DATA.x), atol=1e-4)


def test_the_summary_shows_inner_layers_and_their_outputs():
    block = ann.Residual([ann.Dense(2, 5), ann.ReLU()], shortcut=ann.Dense(2, 5).freeze())
    assert ann.Network([block]).summary((2,)).splitlines() == [
        "layer                         output  shapes                            parameters",
        "Residual                      (5,)",
        "  Dense(inputs=2, units=5)    (5,)    W (2, 5), b (1, 5)                        15",
        "  ReLU()                      (5,)                                               0",
        "  shortcut",
        "    Dense(inputs=2, units=5)  (5,)    W (2, 5) frozen, b (1, 5) frozen          15",
        "total                                                                           30",
        "of which frozen                                                                 15",
    ]


@pytest.mark.parametrize(
    ("layer", "words"),
    [
        (ann.Residual([ann.Dense(3, 1)]), "shortcut=ann.Dense"),
        (ann.Chain([ann.Dense(3, 4), ann.Dense(5, 2)]), "needs 5 inputs.*gets 4"),
        (Block(4), "needs 4 inputs.*gets 3"),
    ],
)
def test_an_inner_layer_that_does_not_fit_is_explained(layer, words):
    with pytest.raises(ValueError, match=words):
        ann.Network([layer])(DATA.x)


def test_inner_batch_normalisation_refuses_batches_of_one():
    with pytest.raises(ValueError, match="batch of one"):
        ann.train(ann.Network([Block(3)]), DATA, batch_size=1)


def test_one_layer_in_two_places_is_refused():
    dense = ann.Dense(3, 3)
    with pytest.raises(ValueError, match="in use already"):
        ann.Network([Both(dense, ann.Chain([dense]))])
