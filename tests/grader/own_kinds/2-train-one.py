from loading import read

import annlab as ann
from annlab.course import Goal, Part


def starter(): ...


def solution():
    net = ann.MLP([2, 2])
    ann.train(net, *read("points.csv"), optimizer=ann.Adam(0.1), epochs=40)
    return net


exercise = Goal(
    title="Train a network",
    statement="Return a network that has learnt from `points.csv`.",
    name="trained",
    starter=starter,
    solution=solution,
    problem=lambda rng: ({}, read("unseen.csv")),
    measure=lambda net, hidden: ann.accuracy(hidden[1], net.classify(hidden[0])),
    measured="the accuracy",
    parts={"half right": Part(1, at_least=0.5), "all right": Part(2, at_least=1)},
    files=["points.csv", "loading.py"],
    private_files=["unseen.csv"],
    seconds=20,
    mistakes={},
    hints=[],
)
