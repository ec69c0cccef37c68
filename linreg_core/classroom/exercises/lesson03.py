"""Exercises for 03_identity_check."""

import numpy as np

from ..checker.samples import Sample
from .kinds import Mistake, Number, Question, task


def _spoiled(s: Sample) -> tuple[np.ndarray, np.ndarray]:
    """Return G and a wrong inverse, with errors of both signs."""
    errors = s.random.choice([-0.437, -0.003, 0, 0.125], s.G.shape)
    return s.G, np.linalg.solve(s.G, np.eye(len(s.G)) + errors)


def _sometimes_spoiled(s: Sample) -> tuple[np.ndarray, np.ndarray]:
    product = np.eye(len(s.G))
    if s.m in (3, 6):
        product[0, 1] = 0.2
    if s.m == 4:
        product[1, 1] = 0.99
    # Rounding noise is put in on purpose, so that `==` fails on every processor.
    return s.G, np.linalg.solve(s.G, product + 1e-13)


@task(
    inputs=_spoiled,
    why="`np.abs` stops an error below zero from hiding, and `max` finds the worst entry.",
    hints=[
        "You have the differences. Some of them are negative.",
        "First make them all positive, then pick the largest.",
        "Use `np.abs` on `difference`, then `.max()`.",
    ],
    mistakes=[
        (
            lambda G, G_inv: (G @ G_inv - np.eye(len(G))).max(),
            "An entry of −0.4 is a larger error than one of 0.1. Take `np.abs` before `max`.",
        ),
        (
            lambda G, G_inv: np.abs(G @ G_inv - np.eye(len(G))),
            "Those are the errors of all the entries. Return only the largest.",
        ),
        (
            lambda G, G_inv: np.abs(G @ G_inv - np.eye(len(G))).sum(),
            "You added the errors up. Return the largest one.",
        ),
        (
            lambda G, G_inv: np.abs(G * G_inv - np.eye(len(G))).max(),
            "`G * G_inv` multiplies entry by entry. The matrix product is `@`.",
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
        (
            lambda G, G_inv: np.all(G @ G_inv == np.eye(len(G))),
            "You say False even for a good inverse. That happens with `==`, which takes "
            "0.9999999999999 for a failure, and with `*` in place of `@`.",
        ),
        (
            lambda G, G_inv: G @ G_inv == np.eye(len(G)),
            "`==` gives a verdict for each entry, and forgives no rounding. Use `np.allclose`.",
        ),
        (
            lambda G, G_inv: np.allclose(np.diag(G @ G_inv), 1),
            "You check the diagonal only. The other entries must be zero too.",
        ),
        (
            lambda G, G_inv: np.allclose((G @ G_inv).round(1), np.eye(len(G))),
            "You accept 0.99 for 1. Rounding to one decimal is good for a glance, but too "
            "forgiving for a test.",
        ),
    ],
)
def is_inverse(G: np.ndarray, G_inv: np.ndarray) -> bool:
    return np.allclose(G @ G_inv, np.eye(len(G)))


@task(
    inputs=lambda s: (*_spoiled(s), 0.05),
    starter=lambda G, G_inv, tolerance: np.sum(G @ G_inv - np.eye(len(G)) > tolerance),
    why="An entry can miss in either direction, so its distance is what counts.",
    hints=[
        "Would it count an entry that is −5 when it should be 0?",
        "`difference > tolerance` is False for every negative difference.",
        "Compare `np.abs(difference)` with the tolerance.",
    ],
    mistakes=[
        (
            lambda G, G_inv, tolerance: np.sum(G @ G_inv - np.eye(len(G)) < -tolerance),
            "Now you count only the entries that are too low. Count both kinds.",
        ),
        (
            lambda G, G_inv, tolerance: np.sum(np.abs(G @ G_inv - np.eye(len(G))) < tolerance),
            "You count the good entries. Count those further off than the tolerance.",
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
