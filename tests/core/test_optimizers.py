"""Every optimiser and schedule follows PyTorch for 100 steps."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import annlab as ann

RATE = 0.01
PAIRS = {
    "SGD": (ann.SGD, {}, "SGD", {}),
    "Momentum": (ann.Momentum, {}, "SGD", {"momentum": 0.9}),
    "Momentum 0.5": (ann.Momentum, {"beta": 0.5}, "SGD", {"momentum": 0.5}),
    "Nesterov": (ann.Nesterov, {}, "SGD", {"momentum": 0.9, "nesterov": True}),
    "AdaGrad": (ann.AdaGrad, {}, "Adagrad", {"eps": 1e-8}),
    "RMSProp": (ann.RMSProp, {}, "RMSprop", {}),
    "RMSProp 0.8": (ann.RMSProp, {"beta": 0.8}, "RMSprop", {"alpha": 0.8}),
    "Adam": (ann.Adam, {}, "Adam", {}),
    "Adam 0.5": (ann.Adam, {"beta1": 0.5, "beta2": 0.9}, "Adam", {"betas": (0.5, 0.9)}),
}


@pytest.mark.parametrize("name", PAIRS)
@pytest.mark.parametrize(
    ("length", "weight_decay", "clip"),
    [(7, None, None), (7, 0.5, None), (7, None, 2.0), (70_001, 0.5, 200.0)],
    ids=["plain", "weight decay", "clipping", "both, on a vector that is cut in blocks"],
)
def test_optimizer(torch, name, length, weight_decay, clip):
    kind, settings, their_kind, their_settings = PAIRS[name]
    rng = np.random.default_rng(0)
    theta, noise = rng.normal(size=length), rng.normal(size=length + 100)
    tensor = torch.tensor(theta, requires_grad=True)
    ours = kind(RATE, weight_decay=weight_decay, clip=clip, **settings)
    theirs = getattr(torch.optim, their_kind)([tensor], RATE, **their_settings)
    for step in range(100):
        # The gradient's length swings to either side of the clipping limit.
        g = noise[step : step + length] * (0.1, 1, 3)[step % 3]
        tensor.grad = torch.tensor(g)
        if clip:
            torch.nn.utils.clip_grad_norm_([tensor], clip)
        if weight_decay:  # PyTorch decouples it in AdamW alone, which a test below follows.
            tensor.data *= 1 - RATE * weight_decay
        theirs.step()
        before = g.copy()
        ours.step(theta, g)
        assert np.array_equal(g, before)
        assert np.abs(theta - tensor.detach().numpy()).max() < 1e-9


SCHEDULES = {
    "steady": (
        lambda warmup: ann.Schedule(warmup=warmup),
        lambda module, optimizer, warmup: module.ConstantLR(optimizer, 1.0),
    ),
    "step": (
        lambda warmup: ann.StepDecay(15, 0.5, warmup=warmup),
        lambda module, optimizer, warmup: module.StepLR(optimizer, 15, 0.5),
    ),
    "exponential": (
        lambda warmup: ann.ExponentialDecay(0.97, warmup=warmup),
        lambda module, optimizer, warmup: module.ExponentialLR(optimizer, 0.97),
    ),
    "cosine": (
        lambda warmup: ann.CosineDecay(100, warmup=warmup),
        lambda module, optimizer, warmup: module.CosineAnnealingLR(optimizer, 100 - warmup),
    ),
}


@pytest.mark.parametrize("name", SCHEDULES)
@pytest.mark.parametrize("warmup", [0, 10])
def test_training_on_a_schedule_follows_adamw(torch, name, warmup, moons):
    optim, lr_scheduler = torch.optim, torch.optim.lr_scheduler
    data, (ours, theirs) = moons[0], SCHEDULES[name]
    net = ann.MLP([2, 4, 2], "tanh", dtype=float)
    W1, b1, W2, b2 = tensors = [torch.tensor(p.value, requires_grad=True) for p in net.parameters()]
    optimizer = optim.AdamW(tensors, RATE, weight_decay=0.1)
    scheduler = theirs(lr_scheduler, optimizer, warmup)
    if warmup:
        climb = lr_scheduler.LinearLR(optimizer, 0.01, total_iters=warmup)
        scheduler = lr_scheduler.SequentialLR(optimizer, [climb, scheduler], [warmup])
    x, y = torch.tensor(data.x).double(), torch.tensor(data.y)
    rates, losses = [], []
    for _ in range(100):
        optimizer.zero_grad()
        loss = torch.nn.functional.cross_entropy((x @ W1 + b1).tanh() @ W2 + b2, y)
        loss.backward()
        optimizer.step()
        rates.append(scheduler.get_last_lr()[0])
        losses.append(loss.item())
        scheduler.step()

    history = ann.train(
        net, data, optimizer=ann.Adam(RATE, weight_decay=0.1), schedule=ours(warmup),
        epochs=100, batch_size=None,
    )  # fmt: skip
    assert_allclose([RATE * ours(warmup)(t) for t in range(100)], rates, rtol=1e-9)
    assert_allclose(history.loss, losses, rtol=1e-9)
    assert_allclose(net.theta, torch.cat([t.detach().flatten() for t in tensors]), atol=1e-9)


def test_a_schedule_is_asked_at_every_batch(moons):
    asked = []
    ann.train(
        ann.MLP([2, 2]), moons[0], epochs=2, batch_size=20, schedule=lambda t: asked.append(t) or 1
    )
    assert asked == pytest.approx([0, 0.4, 0.8, 1, 1.4, 1.8])


def test_cosine_decay_stays_at_zero():
    assert [ann.CosineDecay(4)(t) for t in (4, 6, 8)] == [0, 0, 0]
