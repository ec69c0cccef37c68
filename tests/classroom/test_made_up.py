"""What lesson 11 tells the student about how its data were made."""

import numpy as np
import pytest

from linreg_core import fit
from linreg_core.classroom import made_up


def test_bike_hires_peak_on_warm_days_under_noise_of_30():
    temperature, hires = np.hstack([made_up.bike_hires(seed) for seed in range(50)])
    assert temperature.min() >= 0 and temperature.max() <= 40
    model = fit(np.vander(temperature / 20 - 1, 10)[:, :-1], hires)
    assert model.rmse == pytest.approx(30, abs=1)
    assert 20 < temperature[hires > 400].mean() < 28


def test_used_cars_lose_a_share_a_year_and_have_gaps_in_both_sets_of_rows():
    cars, prices = made_up.used_cars()
    gaps = np.isnan(cars[:, 1])
    assert gaps[:150].any() and gaps[150:].any()
    assert fit(cars[~gaps], np.log(prices[~gaps])).weights[0] == pytest.approx(-0.15, abs=0.005)
