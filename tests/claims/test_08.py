import numpy as np
from pytest import approx

import annlab as ann
from annlab.course import catalog
from tests.claims.prose import says


def test_the_slopes_of_the_links_multiply(chapter):
    assert chapter.links(0) == [(0, 2), (0.5, 0.25), (0.25, -1)]
    assert [value for value, _ in chapter.links(0.001)] == approx([0.002, 0.5005, 0.2495], abs=1e-6)
    for w in (-2.5, 0, 1):
        measured = (chapter.links(w + 1e-6)[-1][0] - chapter.links(w - 1e-6)[-1][0]) / 2e-6
        assert np.prod([slope for _, slope in chapter.links(w)]) == approx(measured, rel=1e-5)


def test_the_worked_example(chapter):
    net, loss = chapter.tiny_network(), ann.MeanSquaredError()
    x, y = chapter.x, chapter.y
    assert [a.tolist() for a in net.layer_outputs(x)] == [[[3, 1]], [[3, 1]], [[2, 3]]]
    assert ann.backprop(net, loss, x, y) == 2.5
    assert net.gradient == approx([-6, 10, -3, 5, 3, -6, 1, -2, 1, -2])
    assert net.gradient == approx(ann.numerical_gradient(lambda: loss(net(x), y)[0], net.theta))
    assert chapter.a1.T @ chapter.delta2 == approx(net.layers[2].W.grad)
    assert x.T @ chapter.delta1 == approx(net.layers[0].W.grad)


def test_a_unit_that_is_off_silences_its_own_weights_and_no_others(chapter):
    net = chapter.tiny_network(lower_bias=0)
    ann.backprop(net, ann.MeanSquaredError(), chapter.x, chapter.y)
    assert (net.layers[0].W.grad == 0).tolist() == [[False, True]]
    assert (net.layers[2].W.grad == 0).tolist() == [[False, False], [True, True]]


def test_the_three_rules_give_the_gradient(chapter):
    net, (x, y) = chapter.stages[40].copy(np.float64), chapter.moons
    hidden, output = (delta / len(x) for delta in chapter.deltas_of(net))
    a = net.layer_outputs(x)[1]
    rules = [x.T @ hidden, hidden.sum(axis=0), a.T @ output, output.sum(axis=0)]
    measured = ann.numerical_gradient(lambda: ann.CrossEntropy()(net(x), y)[0], net.theta, 1e-7)
    assert np.concatenate([rule.ravel() for rule in rules]) == approx(measured, abs=1e-6)


def test_few_examples_have_a_say_at_the_end(chapter):
    first, last = (np.abs(chapter.deltas_of(chapter.stages[t])[1][:, 0]) for t in (0, 600))
    assert np.mean(first > 0.1) > 0.9
    assert np.mean(last > 0.1) < 0.15


def test_the_learners_own_parts_give_annlabs_gradient(seed):
    parts = {exercise.id: exercise for exercise in catalog.exercises(8)}
    net, rng = ann.MLP([3, 5, 4, 3], seed=seed, dtype=np.float64), np.random.default_rng(seed)
    x, labels, dense = rng.normal(size=(6, 3)), rng.integers(3, size=6), net.layers[::2]
    ann.backprop(net, ann.CrossEntropy(), x, labels)
    _, a1, _, a2, logits = net.layer_outputs(x)
    delta = parts["output-delta"].solution(logits, labels)
    grads = parts["backward-pass"].solution([x, a1, a2, logits], [d.W.value for d in dense], delta)
    for layer, for_weights, for_biases in zip(dense, *grads, strict=True):
        assert for_weights == approx(layer.W.grad)
        assert for_biases == approx(layer.b.grad[0])


def test_the_two_differences_of_a_cube(page):
    w = np.ones(1)
    (centred,) = ann.numerical_gradient(lambda: w[0] ** 3, w, h=0.01)
    w += 0.005  # From 1 to 1.01 is a centred difference about the point halfway.
    (one_sided,) = ann.numerical_gradient(lambda: w[0] ** 3, w, h=0.005)
    assert says(page, f"With $h = 0.01$ that is ${one_sided:.4f}$ against ${centred:.4f}$")


def test_the_best_nudge_is_neither_large_nor_tiny(chapter, seed):
    one_sided, centred = chapter.disagreement("float64", False, seed)
    assert chapter.POWERS[centred.argmin()] in (-6, -5, -4)
    assert centred.min() < 1e-8
    assert centred.min() < one_sided.min() / 30
    assert min(centred[0], centred[-1]) > 1e4 * centred.min()
    assert chapter.disagreement("float32", False, seed).min() > 1000 * centred.min()


def test_no_nudge_hides_the_careless_slope(chapter, seed):
    assert chapter.disagreement("float64", True, seed).min() > 0.02
    check = ann.gradcheck(chapter.network_with(chapter.CarelessTanh(), seed), chapter.moons.x[:5])
    wrong = [name for name, error in check.errors.items() if error > check.tolerance]
    assert wrong == ["x", "layer 0 W", "layer 0 b"]


def test_the_cost_falls_even_with_the_careless_slope(chapter, seed):
    net = chapter.network_with(chapter.CarelessTanh(), seed)
    history = ann.train(net, chapter.moons, optimizer=ann.SGD(0.5), epochs=30, batch_size=None)
    assert history.loss[-1] < 0.9 * history.loss[0]


def test_the_work_of_nudging(chapter):
    parameters, by_backprop, by_nudging = chapter.work(128)
    assert parameters == ann.MLP([784, 128, 10]).theta.size == 101_770
    assert 6 < by_nudging / by_backprop / (60 * 24 * 7) < 7
    assert chapter.network_with(ann.Tanh()).theta.size == 22


def test_only_descent_lowers_the_cost_whoever_finds_the_gradient(chapter, seed):
    x, y = chapter.moons
    start, _ = ann.CrossEntropy()(chapter.network_with(ann.Tanh(), seed)(x), y)
    assert chapter.final_cost(seed, "backprop", rate=0) == approx(start, abs=1e-12)
    descended = chapter.final_cost(seed, "backprop", rate=0.5)
    assert descended < 0.8 * start
    assert chapter.final_cost(seed, "nudging", rate=0.5) == approx(descended, abs=1e-7)
