import numpy as np


def scores(run):
    return np.array([score for _, score in run])


def test_a_wide_network_learns_the_spirals_and_a_narrow_one_does_not(chapter, seed):
    wide, narrow = (scores(chapter.learn(units, seed)) for units in (16, 2))
    assert wide[0] < 0.7 and wide[-1] > 0.95
    assert narrow[-1] < 0.85


def test_in_the_figure_fewer_neurons_learn_more_slowly(chapter):
    average = {units: scores(run).mean() for units, run in chapter.runs.items()}
    assert average[16] > average[8] > max(average[4], average[2]) + 0.03


def test_the_figure_opens_with_something_left_to_learn(chapter):
    assert scores(chapter.runs[16])[15 - 1] < 0.9
