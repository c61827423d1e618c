"""The scores against scikit-learn, the best lineup against brute force, and the intervals' error rates."""

from functools import partial
from itertools import permutations
from random import Random

import numpy as np
import pytest
from scipy import stats

from benchmarks import error_rates
from relay.basics import Player
from relay.moves import Pick
from relay.sports import PRESETS
from relay.study.hindsight import best_lineup, left_on_bench, total
from relay.study.intervals import compare
from relay.study.records import Forecast
from relay.study.scores import score


def forecast(confidence, outcome):
    return Forecast("a", 1, ("a", "b"), Pick(winner="a", confidence=confidence), outcome, None, None)


def test_brier_log_loss_and_calibration_agree_with_scikit_learn():
    from sklearn import calibration, metrics

    random = Random(1)
    confidences = [1.0, 1.0, *(random.randint(51, 100) / 100 for _ in range(400))]
    outcomes = [0, 1, *(int(random.random() < 0.9 * p) for p in confidences[2:])]
    scored = score(list(map(forecast, confidences, outcomes)))
    won, stated = calibration.calibration_curve(outcomes, confidences, n_bins=10)
    assert scored.brier == pytest.approx(metrics.brier_score_loss(outcomes, confidences))
    assert scored.log_loss == pytest.approx(metrics.log_loss(outcomes, confidences))
    assert scored.accuracy == pytest.approx(metrics.accuracy_score(outcomes, [1] * len(outcomes)))
    assert [one.won for one in scored.calibration] == pytest.approx(won)
    assert [one.confidence for one in scored.calibration] == pytest.approx(stated)


def test_a_tie_is_half_in_brier_and_left_out_of_accuracy():
    scored = score([forecast(0.8, 0.5), forecast(0.5, 1)])
    assert (scored.brier, scored.accuracy) == (pytest.approx((0.09 + 0.25) / 2), 1)


def sport_with(*slots):
    return PRESETS["nfl"].model_copy(update={"slots": slots})


def test_overlapping_slots_are_not_filled_greedily():
    points = {"WR": 20, "RB": 15, "TE": 1}
    roster = [Player(id=position, name=position, positions=(position,)) for position in points]
    assert total(points, best_lineup(sport_with("RB/WR", "WR/TE"), roster, points)) == 35


def test_the_best_lineup_agrees_with_brute_force_and_the_slots_add_up_to_it():
    random = Random(2)
    for _ in range(60):
        sport = sport_with(*random.choices(["RB", "WR", "RB/WR", "WR/TE", "FLEX"], k=3))
        positions = (tuple(random.sample(["RB", "WR", "TE"], random.randint(1, 2))) for _ in range(5))
        roster = [Player(id=f"p{n}", name="", positions=held) for n, held in enumerate(positions)]
        points = {player.id: random.randint(-5, 12) for player in roster}
        legal = [
            tuple(player and player.id for player in seated)
            for seated in permutations([*roster, None, None, None], 3)
            if all(p is None or sport.takes(slot, p) for slot, p in zip(sport.slots, seated, strict=True))
        ]
        best, played = best_lineup(sport, roster, points), random.choice(legal)
        left = left_on_bench(sport.slots, played, best, points)
        assert best in legal
        assert total(points, best) == max(total(points, lineup) for lineup in legal)
        assert sum(left.values()) == total(points, best) - total(points, played)
        assert min(left.values()) >= 0


def weekly(values):
    return {week: [value] for week, value in enumerate(values)}


def test_an_interval_is_never_narrower_than_students_corrected_for_the_board():
    table = np.random.RandomState(3).normal(2, 10, (11, 9))
    for row, found in zip(
        table, compare({str(n): weekly(row) for n, row in enumerate(table)}).values(), strict=True
    ):
        low, high = stats.ttest_1samp(row, 0).confidence_interval(1 - 0.05 / 11)
        assert found.estimate == pytest.approx(row.mean(), abs=1e-5)
        assert 1 - 1e-5 < (found.high - found.low) / (high - low) < 1.2


def test_more_games_in_a_week_do_not_pass_for_more_weeks():
    values = [3, -1, 4, 1, 5]
    assert compare({"a": {week: [v] * 6 for week, v in enumerate(values)}}) == compare({"a": weekly(values)})


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        ([], "too early"),
        ([50, 51, 52], "too early"),
        ([50, 51, 52, 53], "ahead"),
        ([-50, -51, -52, -53], "behind"),
        ([50, -51, 52, -53], "statistically level"),
        ([0, 0, 0, 0], "statistically level"),
        ([0.1, 0.1, 0.1, 0.1], "too early"),
    ],
)
def test_verdicts(values, verdict):
    assert compare({"a": weekly(values)})["a"].verdict == verdict


@pytest.mark.parametrize("weeks", error_rates.WEEKS)
@pytest.mark.parametrize("season", [error_rates.points, error_rates.forecasts])
def test_level_managers_are_seldom_called_different(season, weeks):
    # A true rate of 5% stays under this in about 99 of 100 runs of so few studies.
    assert error_rates.rate(season, weeks, studies=150, resamples=100) < 0.095


def test_the_plain_bootstrap_would_be_too_bold():
    assert error_rates.rate(error_rates.points, 8, 60, method=error_rates.plain_bootstrap) > 0.15


def test_a_clearly_better_manager_is_found():
    season = partial(error_rates.points, edge=40)
    assert error_rates.rate(season, 14, 60, error_rates.the_better_one_is_ahead, resamples=100) > 0.8
