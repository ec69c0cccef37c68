from threadpoolctl import threadpool_info

from linreg_core.classroom.stopwatch import milliseconds


def threads():
    return {pool["num_threads"] for pool in threadpool_info()}


def test_actions_take_turns_on_one_core():
    before, calls = threads(), []
    times = milliseconds(lambda: calls.append(threads()), lambda: calls.append("other"), rounds=3)
    assert calls == [{1}, "other"] * 3 and times.shape == (2,)
    assert threads() == before
