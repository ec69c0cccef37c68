"""`check` must leave the student's notebook and files alone, and must always come back."""

import random
import sys

import numpy as np
import pytest

from linreg_core.classroom import exercise
from linreg_core.classroom.checker import bench

TRIALS = len(exercise("gram_matrix").sizes)


@pytest.mark.parametrize(
    "effect",
    [
        "log.append(1)",
        "counts[0] += 1",
        "global calls; calls += 1; log.append(calls)",
        "note()",
        "add(1)",
        "with open(path, 'a') as file: file.write('1')",
        "path.write_text(path.read_text() + '1')",
        "np.savetxt(stream, [1], fmt='%d', newline='')",
    ],
)
def test_edited_copies_repeat_no_side_effect(check, effect, tmp_path):
    log, counts, path = [], np.zeros(1), tmp_path / "notes"
    with path.open("a") as stream:
        variables = dict(log=log, counts=counts, path=path, stream=stream, add=log.append, calls=0)
        above = "def note():\n    log.append(1)"
        assert not check("gram_matrix", f"{effect}\nreturn 2 * X.T @ X", above, **variables).passed
    assert len(log) + counts[0] + len(path.read_text()) == TRIALS


def test_no_copy_writes_a_file_by_its_name(check, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    check("gram_matrix", "np.save('mine' + str(0), X)\nreturn 2 * X.T @ X")
    assert [path.name for path in tmp_path.iterdir()] == ["mine0.npy"]


def test_generators_and_settings_are_put_back(check):
    def state():
        drawn = np.random.get_state()[1].tolist(), np.random.get_state()[2], random.getstate()
        return drawn, rng.bit_generator.state, np.get_printoptions(), np.geterr(), sys.gettrace()

    rng = np.random.default_rng(1)
    before = state()
    meddle = "np.set_printoptions(precision=1)\nnp.seterr(all='raise')\nnp.random.rand()\n"
    assert check(
        "noisy_targets",
        f"{meddle}random.random()\nreturn rng.normal(4 + 3 * x)",
        rng=rng,
        random=random,
    ).passed
    assert not check("noisy_targets", f"{meddle}return rng.normal(4 - 3 * x)", rng=rng).passed
    assert state() == before


@pytest.mark.parametrize("loop", ["while True: pass", "while True:\n    print(X)"])
def test_an_endless_loop_is_stopped(check, loop, monkeypatch):
    monkeypatch.setattr(bench, "PATIENCE", 0.05)
    feedback = check("gram_matrix", loop)
    assert feedback.cause == "endless" and len(feedback.message) < 1500


def test_edits_that_would_run_for_ever_are_given_up(check):
    count = "total = i = 0\nwhile i < m:\n    total += n\n    i += 1\nreturn total * n + 1"
    assert check("multiplications", count).cause == "off_by_one"
    grow = "rows = []\nfor row in X:\n    total = row @ w\n    rows.append(total)\n"
    assert not check("weighted_sums", grow + "return np.array(rows) ** 3 - 7").passed
    assert not check("weighted_sums", grow.replace("(total)", "(rows)") + "return rows").passed
    assert not check("multiplications", "return 9 ** 9 * 2 * m ** 9 * 2 + n").passed


@pytest.mark.parametrize(
    "result",
    [
        "10**400",
        "[-10**5000, 'a']",
        "[[1], [2, 3]]",
        "(x for x in X)",
        "{1: X}",
        "1j",
        "()",
        "exit()",
    ],
)
def test_any_result_gets_a_verdict(check, result):
    for name, parameter in (("gram_matrix", "X"), ("rmse", "y")):
        feedback = check(name, f"return {result.replace('X', parameter)}", exit=sys.exit)
        assert feedback.verdict.state == "failed" and len(feedback._repr_html_()) < 5000


def test_prints_are_shown_once_with_their_input_and_stay_text(check, capsys):
    feedback = check("gram_matrix", "print(X.shape, '<b>')\nreturn X @ X.T")
    assert "Your function printed:\n(3, 2) <b>\n\nIt had been given:\nX = [[1." in feedback.message
    assert "<b>" not in feedback._repr_html_() and capsys.readouterr().out == ""
