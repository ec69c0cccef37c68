"""Made-up data for lesson 11. The same on every run."""

import numpy as np

from ..checks.inputs import Array

BIKE_SEED = 58  # a sample whose first 20 days span the temperatures, and overfit plainly


def bike_hires(seed: int = BIKE_SEED) -> tuple[Array, Array]:
    """Return 60 days' temperatures (0 to 40 °C), and the bicycles hired on each.

    Hires peak on warm days, and their noise has a standard deviation of 30. The days are in
    random order.
    """
    random = np.random.RandomState(seed)
    temperature = random.uniform(0, 40, 60).round(1)
    usual = 100 + 300 * np.exp(-(((temperature - 24) / 11) ** 2))
    return temperature, (usual + 30 * random.randn(60)).round()


def used_cars() -> tuple[Array, Array]:
    """Return 200 cars' ages (years) and engine sizes (cc, with gaps), and their prices (euros).

    Every year multiplies the price by exp(-0.15). The cars are in random order.
    """
    random = np.random.RandomState(3)
    age = random.randint(1, 21, 200).astype(float)
    engine = 100.0 * random.randint(10, 31, 200)
    price = 20_000 * np.exp(-0.15 * age + 0.0003 * engine + 0.1 * random.randn(200))
    engine[random.rand(200) < 0.1] = np.nan
    return np.column_stack([age, engine]), price.round(-1)
