"""Exercises for 03_identity_check."""

import numpy as np

from ..checker.samples import Sample
from .kinds import Mistake, Number, Question, task

# For each size of Sample, entries of G @ G_inv - I. Each fools some weaker test.
FLAWS = {
    (4, 1): {(0, 1): 0.2},
    (5, 2): {(1, 1): -0.004},
    (7, 4): {(2, 0): -0.7},
    (8, 1): {(0, 1): 0.3, (1, 0): -0.3},
    (9, 3): {(3, 3): 2.0},
    (11, 4): {(0, 0): -2.0},
}


def _spoiled(s: Sample) -> tuple[np.ndarray, np.ndarray]:
    """Return G and a wrong inverse, with errors of both signs and many sizes."""
    errors = s.random.choice([-1, 1], s.G.shape) * 10 ** s.random.uniform(-3, 0.3, s.G.shape)
    if s.signed:
        errors[0, 0] = -2.02  # so that the entry looks good without its sign
    return s.G, np.linalg.solve(s.G, np.eye(len(s.G)) + errors)


def _sometimes_spoiled(s: Sample) -> tuple[np.ndarray, np.ndarray]:
    # Rounding noise is put in on purpose, so that `==` fails on every processor.
    product = np.eye(len(s.G)) + 1e-13
    for entry, error in FLAWS.get((s.m, s.n), {}).items():
        product[entry] += error
    if s.m == 10:  # with most entries of the inverse right
        return np.diag([2.0, 4, 5]), np.diag([0.5, 0.25, 0.25])
    return s.G, np.linalg.solve(s.G, product)


def _difference(G: np.ndarray, G_inv: np.ndarray) -> np.ndarray:
    return G @ G_inv - np.eye(len(G))


@task(
    inputs=_spoiled,
    why="`np.abs` stops an error below zero from hiding, and `max` finds the worst entry.",
    hints=[
        "You have the differences. Some of them are negative.",
        "First make them all positive, then pick the largest.",
        "Use `np.abs` on `difference`, then `.max()`.",
    ],
    mistakes=[
        Mistake(
            "no_abs",
            "forgot that errors can be negative",
            lambda G, H: _difference(G, H).max(),
            "An entry of −0.4 is a larger error than one of 0.1. Take `np.abs` before `max`.",
        ),
        Mistake(
            "abs_last",
            "took the maximum before dropping signs",
            lambda G, H: abs(_difference(G, H).max()),
            "You pick the largest entry while the signs are still there, so a large negative "
            "error is missed. Take `np.abs` before `max`.",
        ),
        Mistake(
            "all_entries",
            "returned every entry's error",
            lambda G, H: abs(_difference(G, H)),
            "Those are the errors of all the entries. Return only the largest.",
        ),
        Mistake(
            "summed",
            "added the errors up",
            lambda G, H: abs(_difference(G, H)).sum(),
            "You add the errors up. Return the largest one.",
        ),
        Mistake(
            "averaged",
            "averaged the errors",
            lambda G, H: abs(_difference(G, H)).mean(),
            "That is the average error, in which one bad entry can hide. Return the largest one.",
        ),
        Mistake(
            "entry_by_entry",
            "used * for the matrix product",
            lambda G, H: abs(G * H - np.eye(len(G))).max(),
            "`G * G_inv` multiplies entry by entry. The matrix product is `@`.",
        ),
        Mistake(
            "diagonal_only",
            "looked only at the diagonal",
            lambda G, H: abs(np.diag(_difference(G, H))).max(),
            "You look only at the diagonal. The other entries can be wrong too.",
        ),
    ],
)
def identity_error(G: np.ndarray, G_inv: np.ndarray) -> float:
    difference = G @ G_inv - np.eye(len(G))
    return np.abs(difference).max()


@task(
    inputs=_sometimes_spoiled,
    why="`np.allclose` forgives rounding noise, and nothing much larger.",
    hints=[
        "Compare the product with an identity matrix of the right size.",
        "`np.eye(len(G))` has the right size. The comparison must allow for rounding.",
        "Pass the product and the identity to `np.allclose`.",
    ],
    mistakes=[
        Mistake(
            "exact",
            "tested for exact equality",
            lambda G, H: False,
            "You test for exact equality, which takes 0.9999999999999 for a failure. Even a good "
            "inverse leaves rounding noise, so allow for it.",
            seen=r"(?s)^(?!.*round).*(==|!=|array_equal)",
        ),
        Mistake(
            "exact",
            "tested for exact equality",
            lambda G, H: np.equal(G @ H, np.eye(len(G))),
            "`==` gives a verdict for each entry, and forgives no rounding. Use `np.allclose`.",
            seen="==",
        ),
        Mistake(
            "no_product",
            "compared G with its inverse",
            lambda G, H: False,
            "You ask whether `G` and `G_inv` are equal. It is their product that should be close "
            "to the identity.",
            seen=r"allclose\((G, G_inv|G_inv, G)\b[,)]",
        ),
        Mistake(
            "all_ones",
            "compared the product with 1",
            lambda G, H: False,
            "You compare every entry with 1. The identity has ones only on its diagonal, and "
            "zeros elsewhere.",
            seen=r"allclose\(G @ G_inv, (1(\.0)?\)|np\.ones)",
        ),
        Mistake(
            "diagonal_only",
            "checked only the diagonal",
            lambda G, H: np.allclose(np.diag(G @ H), 1),
            "You test only what the diagonal shows. The other entries must be zero too.",
            seen=r"diag|trace|\[(\w)(, |\]\[)\1\]",
        ),
        Mistake(
            "determinant",
            "checked only the determinant",
            lambda G, H: np.isclose(np.linalg.det(G @ H), 1),
            "Many matrices besides the identity have a determinant of 1. Compare every entry.",
            seen="det",
        ),
        Mistake(
            "no_abs",
            "forgot that errors can be negative",
            lambda G, H: _difference(G, H).max() < 1e-6,
            "You catch entries that are too high, but not those that are too low. A negative "
            "error passes any test with `<`, so drop the signs first.",
        ),
        Mistake(
            "errors_cancel",
            "let the errors cancel",
            lambda G, H: abs(_difference(G, H).sum()) < 1e-6,
            "You combine the errors with their signs, so they can cancel. Each entry must be "
            "close by itself.",
        ),
        Mistake(
            "too_forgiving",
            "allowed too much error",
            lambda G, H: abs(_difference(G, H)).max() < 0.05,
            "You accept 0.996 for 1. That is good for a glance, but too forgiving for a test: "
            "rounding noise is nearer 0.000000000001.",
        ),
        Mistake(
            "too_forgiving",
            "allowed too much error",
            lambda G, H: abs(_difference(G, H)).max() < 0.5,
            "You accept 0.3 for 0, as rounding to whole numbers does. That is far too forgiving: "
            "rounding noise is nearer 0.000000000001.",
        ),
    ],
)
def is_inverse(G: np.ndarray, G_inv: np.ndarray) -> bool:
    return np.allclose(G @ G_inv, np.eye(len(G)))


def _count_bad_entries(G: np.ndarray, G_inv: np.ndarray, tolerance: float) -> int:
    difference = G @ G_inv - np.eye(len(G))
    return np.sum(difference > tolerance)


@task(
    inputs=lambda s: (*_spoiled(s), (0.05, 0.005, 0.3)[s.m % 3]),
    starter=_count_bad_entries,
    why="An entry can miss in either direction, so its distance is what counts.",
    hints=[
        "Would it count an entry that is −5 when it should be 0?",
        "`difference > tolerance` is False for every negative difference.",
        "Compare `np.abs(difference)` with the tolerance.",
    ],
    mistakes=[
        Mistake(
            "too_high_only",
            "counted only the entries that are too high",
            _count_bad_entries,
            "You count only the entries that are too high. A negative difference must lose its "
            "sign before it is compared.",
        ),
        Mistake(
            "too_low_only",
            "counted only the entries that are too low",
            lambda G, H, t: np.sum(_difference(G, H) < -t),
            "Now you count only the entries that are too low. Count both kinds.",
        ),
        Mistake(
            "counted_good",
            "counted the good entries",
            lambda G, H, t: np.sum(abs(_difference(G, H)) < t),
            "You count the good entries. Count those further off than the tolerance.",
        ),
        Mistake(
            "summed_errors",
            "added up the errors instead of counting",
            lambda G, H, t: abs(_difference(G, H)[abs(_difference(G, H)) > t]).sum(),
            "You add up the sizes of the bad entries. Count them instead.",
        ),
    ],
)
def count_bad_entries(G: np.ndarray, G_inv: np.ndarray, tolerance: float) -> int:
    difference = G @ G_inv - np.eye(len(G))
    return int(np.sum(np.abs(difference) > tolerance))


Question(
    name="what_the_check_proves",
    right="a",
    explanations={
        "a": "The check sees only G and its inverse. Whatever went wrong before G was formed, or "
        "goes wrong afterwards, is beyond it.",
        "b": "The check never looks at X. The overflowed matrix is not XᵀX, and it passes.",
        "c": "The weights also need G and Xᵀy to be right, and the check tests neither.",
        "d": "The check never looks at y. It would pass just the same if the prices were random.",
    },
    hints=[
        "Which arrays does `G @ G_inv` use, and which does it never see?",
        "Choose “overflowed” in the demo. Does the check pass? Is that G right?",
    ],
)

Number(
    name="by_hand_identity",
    right=-5,
    why="2·2 + 3·(−3) = −5, where I has a 1, so H is not the inverse. The classmate forgot to "
    "swap the 2 and the 5.",
    hints=[
        "An entry of a product is a row of the left matrix dotted with a column of the right one.",
        "Use the first row of G and the first column of H.",
        "Those are (2, 3) and (2, −3).",
    ],
    mistakes=[
        Mistake(
            "took_on_trust",
            "took the inverse on trust",
            1,
            "A true inverse would give 1. Work out what this one gives.",
        ),
        Mistake(
            "entry_by_entry",
            "multiplied entry by entry",
            4,
            "That is only the two top left entries multiplied. Use the whole row and column.",
        ),
        Mistake(
            "minus_lost",
            "lost a minus sign",
            13,
            "That is 2·2 + 3·3. One of the threes has a minus sign.",
        ),
        Mistake("wrong_sign", "had the sign wrong", 5, "The size is right. Look at the sign."),
        Mistake(
            "top_right",
            "gave the top right entry",
            9,
            "That is the top right entry. Use the first column of H.",
        ),
        Mistake(
            "bottom_right",
            "gave the bottom right entry",
            16,
            "That is the bottom right entry. Use the first row and the first column.",
        ),
    ],
)
