import json
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from scipy.special import expit

import annlab as ann
from annlab.cli import main
from annlab.course import catalog
from annlab.course.page_checks import execute

ID = "stable-sigmoid"


@pytest.mark.parametrize(
    "answer",
    [
        expit,
        lambda z: (1 + np.tanh(z / 2)) / 2,
        lambda renamed: np.exp(-np.logaddexp(0, -renamed)).tolist(),
        lambda z: expit(z.astype(np.float32)),
        lambda z: expit(z, out=z),
    ],
)
def test_any_correct_method_passes(answer):
    assert ann.check(ID, answer)


@pytest.mark.parametrize(
    ("answer", "wanted"),
    [
        (ann.sigmoid, "annlab's own `sigmoid`"),
        (lambda z, f=ann.sigmoid: f(z), "annlab's own"),
        (lambda z: ann.Sigmoid().forward(z), "annlab's own"),
        (lambda z: expit(z)[None], "wrong shape"),
        (lambda z: np.array([0.5]), "the same thing, whatever it is given"),
        (lambda z: None, "`return`"),
        (lambda z: "half", "real number"),
        (lambda z: z * np.nan, "values differ"),
        (lambda z: exit(), "raised an error"),
        (lambda: 1, "positional argument"),
        (0.5, "no brackets"),
    ],
)
def test_a_wrong_answer_fails_with_its_reason(answer, wanted, capsys):
    assert not ann.check(ID, answer)
    assert wanted in capsys.readouterr().out


def test_the_smallest_failing_case_is_shown_with_what_it_printed():
    def wrong_for_tables(z):
        print("x" * 10_000)
        return expit(z) + (z.ndim == 2)

    details = ann.check(ID, wrong_for_tables).details
    assert details["given"].endswith("shape (4, 1)")
    assert details["returned"] != details["expected"]
    assert len(details["printed"]) == 2000


def test_remembering_the_cases_does_not_pass_with_a_graders_seed():
    seen = {}
    assert ann.check(ID, lambda z: seen.setdefault(z.tobytes(), expit(z)))
    assert not ann.check(ID, lambda z: seen.get(z.tobytes(), z), seed=7)


def test_a_number_depends_on_its_seed_and_three_figures_are_enough():
    exercise = catalog.find("largest-safe-rate")
    answers = [1 / exercise.draw(seed)["sharp"] for seed in range(20)]
    assert len(set(answers)) > 8
    for seed, answer in enumerate(answers):
        assert f"{round(1 / answer)}" in exercise.question(seed)
        assert ann.check(exercise.id, float(f"{answer:.3g}"), seed)
        assert not ann.check(exercise.id, answer * 1.02, seed)
    assert "no quotation marks" in ann.check(exercise.id, str(answers[0])).diagnosis


def test_a_misspelt_id_lists_the_near_ones():
    with pytest.raises(ValueError, match="Did you mean stable-sigmoid"):
        ann.check("stable-sigmod", expit)


def test_the_command_lists_every_exercise():
    listed = json.loads(CliRunner().invoke(main, ["exercises", "--json"]).output)
    assert len(listed) == len(catalog.files())
    wanted = {"id": ID, "chapter": 4, "kind": "function", "points": 2}
    assert any(wanted.items() <= entry.items() for entry in listed)
    assert ID in CliRunner().invoke(main, ["exercises"]).output


def changed(id, old, new):
    exercise = catalog.find(id)
    assert old in exercise.solution_code()
    return exercise.check(execute(exercise.solution_code().replace(old, new))[exercise.name])


@pytest.mark.parametrize(
    ("id", "old", "new", "reason"),
    [
        ("write-adam", "s_mean) + 1e-8", "s_mean + 1e-8)", "ε is inside the root"),
        ("write-adam", " + 1e-8", "", "With no ε"),
        ("batch-norm-forward", "np.sqrt(z.var(axis=0) + 1e-5)", "(z.std(axis=0) + 1e-5)", "after"),
        ("own-relu", "(z, 0)", "(z, 0, out=z)", "changes an array that it is given"),
        ("a-round-of-k-means", ".copy()", "", "changes an array that it is given"),
        ("shuffle-columns", ".copy()", "", "changes an array that it is given"),
        ("mini-batches", "[order[", "[1.0 * order[", "holds floats"),
        ("sigmoid-neuron", "np.exp(-z)", "2.718**-z", "values differ"),
        ("unreliable-witness", "return slopes", "return 0 * slopes", "Every slope is zero. Are"),
        (
            "backward-pass",
            "return weight_grads, bias_grads",
            "return None, None",
            "Item 1 of the result is None",
        ),
        (
            "backward-pass",
            "range(len(weights))",
            "range(1, len(weights))",
            "Item 1 of the result has too few",
        ),
        (
            "backward-pass",
            "sum(axis=0)",
            "sum(axis=0)[None]",
            "Item 1 of item 2 of the result has the wrong shape",
        ),
        ("treat-the-patient", "[:, 1]", "[:, 0]", "column 0"),
        ("run-the-ravine", "2 / sharp, 0.9", "1e-4 / sharp, 0.99", "only crawls"),
        ("run-the-ravine", "2 / sharp, 0.9", "1e-4 / sharp, 0", "only crawls"),
    ],
)
def test_whatever_a_statement_demands_is_checked_and_the_reason_is_true(id, old, new, reason):
    verdict = changed(id, old, new)
    assert not verdict and reason in verdict.diagnosis


def test_one_answer_gets_one_verdict_even_if_it_sets_no_seed():
    exercise, before = catalog.find("run-the-ravine"), np.random.get_state()[1].copy()  # noqa: NPY002
    for answer in [
        lambda sharp, gentle: (1 / sharp, 0.85),
        lambda sharp, gentle: (np.random.default_rng().uniform(0, 4) / sharp, 0.9),
        lambda sharp, gentle: (np.random.uniform(0, 4) / sharp, 0.9),  # noqa: NPY002
    ]:
        assert len({str(exercise.check(answer)) for _ in range(5)}) == 1
    assert np.array_equal(np.random.get_state()[1], before)  # noqa: NPY002
    assert np.random.default_rng().random() != np.random.default_rng().random()


def test_a_part_that_passed_with_lists_works_in_a_later_exercise():
    lists = (
        "return (softmax(logits) - targets) / n",
        "return ((softmax(logits) - targets) / n).tolist()",
    )
    assert changed("output-delta", *lists) and changed("one-epoch", *lists)


def test_results_that_fit_two_mistakes_get_neither_diagnosis():
    exercise = catalog.find("own-relu")

    def twin(z):
        """Another reason."""
        return np.abs(z)

    assert "turns negative" in exercise.check(twin).diagnosis
    verdict = replace(exercise, mistakes=[*exercise.mistakes, twin]).check(twin)
    assert verdict.diagnosis == "The values differ from the expected ones."
