import numpy as np
import pytest
from pytest import approx

import annlab as ann
from tests.claims.prose import says


def test_raw_units_lose_to_the_average_and_standardising_reaches_the_luck(chapter, seed):
    x, price = chapter.cars(200, np.random.default_rng(seed))
    assert chapter.best_error(x, price) > 2 * 1000 * price.std()
    assert chapter.best_error(ann.Standardizer(x)(x), price) == approx(1000, rel=0.15)
    age, km = x.T
    assert km.mean() / age.mean() == approx(12_000, rel=0.1)
    assert np.mean(km**2) / np.mean(age**2) > 1e8


def test_the_formula_for_the_excess_cost(page, seed):
    rng = np.random.default_rng(seed)
    x, y, (d1, d2) = rng.normal(1, 2, (30, 2)), rng.normal(size=30), rng.normal(size=2)
    best = np.linalg.lstsq(x, y)[0]
    lowest, moved = (ann.MeanSquaredError()(x @ w, y)[0] for w in (best, np.add(best, [d1, d2])))
    x1, x2 = x.T
    assert moved - lowest == approx(np.mean(d1**2 * x1**2 + 2 * d1 * d2 * x1 * x2 + d2**2 * x2**2))
    terms = [
        r"d_1^2\,\overline{x_1^2}",
        r"2\,d_1d_2\,\overline{x_1x_2}",
        r"d_2^2\,\overline{x_2^2}",
    ]
    assert says(page, r" \;+\; ".join(terms))


def test_each_repair_mends_its_own_kind_of_valley(chapter):
    def steps(*setting):
        return chapter.descend_valley(chapter.two_features(*setting))[1]

    assert steps(1, 0, None) == steps(4, 0, ann.Standardizer) == steps(4, 0.9, ann.Whitener) == 1
    assert steps(4, 0, None) > 15
    assert steps(4, 0.9, None) > steps(4, 0.9, ann.Standardizer) > 15
    centred, shifted = (
        chapter.descend_valley(np.column_stack([chapter.round_cloud[:, 0] + mean, np.ones(90)]))[1]
        for mean in (0, 2)
    )
    assert centred == 1 and shifted > 30


@pytest.mark.parametrize("unit", [1, 12])
def test_the_worked_scalings(unit):
    ages, others = unit * np.array([1, 1, 7, 7]), unit * np.array([2, 4, 10])
    assert ann.Standardizer(ages)(ages) == approx([-1, -1, 1, 1])
    assert ann.MinMaxScaler(others)(others) == approx([0, 0.25, 1])


def test_a_slip_squeezes_both_scalings_and_min_max_more(chapter):
    clean, slipped = chapter.with_a_slip(1), chapter.with_a_slip(10)
    min_max, standard = (
        scaler(clean).spread / scaler(slipped).spread
        for scaler in (ann.MinMaxScaler, ann.Standardizer)
    )
    assert 2 * min_max < standard < 0.5


def test_the_sum_and_the_difference_are_uncorrelated(chapter):
    x1, x2 = chapter.two_features(3, 0.9, ann.Standardizer).T
    assert np.mean((x1 + x2) * (x1 - x2)) == approx(0, abs=1e-9)
    assert [np.mean((x1 + x2) ** 2), np.mean((x1 - x2) ** 2)] == approx([3.8, 0.2])


def test_only_label_encoding_cares_about_the_order(chapter):
    def errors(encoding):
        orders = chapter.bodies.controls["names"].values
        texts = [chapter.bodies(encoding=encoding, names=names)[1] for names in orders]
        return [int(text.split("£")[1].replace(",", "")) for text in texts]

    assert np.ptp(errors("one-hot")) <= 1
    assert errors("label")[0] > 3 * errors("label")[2] > 3 * errors("one-hot")[0]


def test_a_zero_after_standardising_is_the_mean(chapter, seed):
    km, _ = chapter.with_gaps(50, 0.3, False, np.random.default_rng(seed))
    scale = ann.Standardizer(km)
    assert np.nan_to_num(scale(km)) == approx(scale(ann.GapFiller(km)(km)), abs=1e-9)


def test_raw_zeros_cost_a_quarter_more_and_flatten_the_line(chapter, seed):
    zero, mean, flag = (chapter.fill_and_fit(how, 0.3, False, seed) for how in chapter.FILLS)
    assert zero[0] > 1.25 * mean[0]
    assert flag[0] == approx(mean[0], rel=0.04)
    drop_zero, drop_mean = (np.ptp(fit[2](np.array([[0], [100]]))) for fit in (zero, mean))
    assert drop_zero < 0.75 * drop_mean


def test_a_flag_cuts_a_third_of_the_error_when_gaps_carry_information(chapter, seed):
    zero, mean, flag = (chapter.fill_and_fit(how, 0.3, True, seed)[0] for how in chapter.FILLS)
    assert flag < 2 / 3 * min(zero, mean)


def test_choosing_columns_from_all_rows_predicts_coin_tosses(chapter, seed):
    assert chapter.coin_toss_score(100, True, seed) > 0.8
    assert chapter.coin_toss_score(100, False, seed) == approx(0.5, abs=0.12)
