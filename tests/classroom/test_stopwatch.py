import math

import pytest
from threadpoolctl import threadpool_info

from linreg_core.classroom import stopwatch
from linreg_core.classroom.stopwatch import milliseconds, table_size


def threads():
    return {pool["num_threads"] for pool in threadpool_info()}


class CoarseClock:
    """Ticks once a millisecond, as Firefox's does. Reading it takes a microsecond."""

    now = 0.0

    def __call__(self):
        self.spend(0.001)
        return math.floor(self.now) / 1000

    def spend(self, ms):
        self.now += ms


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(stopwatch, "perf_counter", CoarseClock())
    return stopwatch.perf_counter


def test_actions_take_turns_on_one_core(clock):
    before, calls = threads(), []
    times = milliseconds(
        lambda: (clock.spend(20), calls.append(threads())),
        lambda: (clock.spend(40), calls.append("other")),
        rounds=3,
    )
    assert calls == [{1}, "other"] * 3 and times == pytest.approx([20, 40], abs=1)
    assert threads() == before


def test_an_action_quicker_than_the_clock_still_gets_its_time(clock):
    assert milliseconds(lambda: clock.spend(0.05)) == pytest.approx([0.05], rel=0.1)


@pytest.mark.parametrize(
    ("products_per_ms", "size"), [(5e7, (4000, 200)), (5e5, (1000, 50)), (1e4, (500, 25))]
)
def test_a_slower_machine_gets_a_smaller_table(clock, monkeypatch, products_per_ms, size):
    def multiply(left, right):
        clock.spend(left.size * right.shape[1] / products_per_ms)

    monkeypatch.setattr(stopwatch.np, "matmul", multiply)
    assert table_size.__wrapped__() == size
