import re
import shlex
import shutil

import numpy as np
from click.testing import CliRunner
from pytest import approx

import annlab as ann
from annlab._support.locations import BOOK
from annlab.cli import table_commands


def listings(language):
    text = (BOOK / "19-your-own-project.md").read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_what_the_file_holds(chapter):
    assert (len(chapter.table), len(chapter.unknown), len(chapter.test)) == (344, 11, 67)
    assert sum(not column.is_numeric for column in chapter.table.columns) == 3
    gaps = np.isnan(chapter.sizes)
    assert np.flatnonzero(gaps.any(axis=1)).tolist() == [3, chapter.unknown[-1]]
    assert chapter.unknown[0] == 3 and gaps.sum() == 8


def test_size_means_something_only_within_a_species(chapter):
    rows, male = chapter.training.x, chapter.training.y == "male"
    sizes, species = chapter.sizes[rows], chapter.species[rows]
    for kind in chapter.KINDS:
        males, females = sizes[male & (species == kind)], sizes[~male & (species == kind)]
        assert np.all(males.mean(axis=0) > females.mean(axis=0))
        assert np.all(males.min(axis=0) < females.max(axis=0))
    gentoo, mass = species == "Gentoo", sizes[:, 3]
    assert np.mean(mass[gentoo & ~male, None] > mass[~gentoo & male]) > 0.8


def test_the_network_does_about_as_well_as_one_neuron(chapter, seed):
    neuron, network = (chapter.scores(chapter.cross_validate(h, seed)) for h in ([], [8]))
    assert min(neuron.mean(), network.mean()) > 0.87
    assert abs(network.mean() - neuron.mean()) < min(0.04, np.ptp([neuron, network]))
    assert chapter.guesses.mean() == approx(0.5, abs=0.02)


def test_columns_matter_more_than_units(chapter):
    by_units = [chapter.scores_with((units,), ()).mean() for units in (1, 2, 8, 32)]
    by_columns = [chapter.scores_with((8,), out).mean() for out in chapter.LEFT_OUT.values()]
    assert np.ptp(by_units) < 0.04 and np.ptp(by_columns) > 0.12


def test_the_network_pulls_ahead_given_only_mass_and_flipper(chapter, seed):
    without = chapter.LEFT_OUT["mass and flipper"]
    neuron, network = (chapter.scores(chapter.cross_validate(h, seed, without)) for h in ([], [8]))
    assert neuron.mean() + 0.06 < network.mean() < 0.87


def test_mass_and_bill_depth_matter_most_and_the_flipper_least(chapter):
    ranked = sorted(chapter.importances, key=chapter.importances.get)
    assert set(ranked[-2:]) == {"mass", "bill depth"}
    assert chapter.importances["flipper"] < 0.03


def test_shuffling_the_mass_costs_far_more_than_removing_it(chapter, seed):
    by_shuffling, by_removing = chapter.shuffle_or_remove([3], seed)
    assert by_shuffling > 0.18 and by_removing < 0.08


def test_saliency_is_the_slope_of_the_logit(chapter):
    net, x = chapter.net.copy(np.float64), chapter.x_check[:3].copy()
    slopes = chapter.saliency(net, x)
    assert slopes == approx(ann.numerical_gradient(lambda: net(x).sum(), x), abs=1e-5)
    assert np.ptp(slopes, axis=0).max() > 0.3


def test_ink_in_the_middle_counts_against_a_zero(chapter):
    slopes = chapter.saliency(chapter.reader, chapter.samples[[1]], 0).reshape(28, 28)
    assert slopes[12:17, 12:17].mean() < -0.15


def test_ink_that_closes_a_three_makes_it_more_like_an_eight(chapter):
    three = chapter.samples[[3]]
    slopes = chapter.saliency(chapter.reader, three, 8)[0]
    x, y = chapter.digits.x, chapter.digits.y
    closing = (x[y == 8].mean(axis=0) - x[y == 3].mean(axis=0) > 0.25) & (three[0] == 0)
    assert slopes[closing].mean() > 0.04


def test_the_packaged_run_keeps_the_same_test_birds(chapter):
    report = chapter.report
    assert set(report.test_rows) == set(chapter.test.x)
    assert report.test_score > 0.87 and report.baseline_score == approx(0.5, abs=0.02)
    ours = chapter.preparer(chapter.training.x)(np.arange(344))
    assert np.roll(report.model.inputs(chapter.birds), -3, axis=1) == approx(ours, abs=1e-5)


def test_the_model_is_confident_about_a_bird_that_was_never_measured(chapter):
    p = chapter.p_male[chapter.unknown]
    assert p[0] > 0.75
    assert np.sum(np.abs(p - 0.5) > 0.35) >= 7
    rows = chapter.training.x
    adelies = chapter.sizes[rows][chapter.species[rows] == "Adelie"]
    assert np.sum(np.median(chapter.sizes[rows], axis=0) > adelies.mean(axis=0)) >= 3


def test_the_commands_run(chapter, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("birds.csv", "new-birds.csv"):
        shutil.copy(chapter.path, name)
    for line in listings("sh")[0].splitlines():
        _, command, *arguments = shlex.split(line)
        assert CliRunner().invoke(getattr(table_commands, command), arguments).exit_code == 0
    assert "predicted_sex" in (tmp_path / "answers.csv").read_text(encoding="utf-8")


def test_pytorch_ends_with_the_same_network_from_the_same_start(torch, chapter):
    setup, loop = re.split(r"(?=for epoch)", listings("python")[0])
    names = dict(vars(chapter))
    exec(setup, names)
    theirs, start = names["torch_net"], ann.MLP([7, 8, 1], "tanh")
    with torch.no_grad():
        for i in (0, 2):
            theirs[i].weight.copy_(torch.tensor(start.layers[i].W.value.T))
            theirs[i].bias.zero_()
    exec(loop, names)
    x = names["x"]
    ours = chapter.fit(x.numpy(), chapter.training.y, [8])
    assert theirs(x).detach().numpy() == approx(ours(x.numpy()), abs=0.02)


def test_the_scikit_learn_listing(chapter, capsys):
    exec(listings("python")[1], dict(vars(chapter)))
    scores = [float(word) for word in capsys.readouterr().out.split()]
    assert scores == approx([0.91, 0.91], abs=0.04)


def test_copies_flatter_a_random_split(chapter):
    assert chapter.careless > 0.9 and chapter.careful == approx(0.5, abs=0.15)


def test_the_model_warns_of_the_birds_that_were_never_measured(chapter):
    assert "'body_mass_g' has 2 gaps" in str(chapter.caught[0].message)
