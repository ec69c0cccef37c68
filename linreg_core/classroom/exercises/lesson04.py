"""Exercises for 04_normal_equation."""

import numpy as np

from .kinds import Mistake, Number, Question, task

INVERTS_X = (
    "You invert X itself, which works only if it happens to be square. Invert the Gram matrix, "
    "`X_b.T @ X_b`, and multiply by `X_b.T @ y`."
)
ONE_OVER = "`1 / G` and `G ** -1` turn each entry over separately. Use `np.linalg.inv`."


def _ones(X: np.ndarray) -> np.ndarray:
    return np.c_[np.ones(len(X)), X]


def _solve(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.linalg.lstsq(X, y)[0]


def _split(w: np.ndarray) -> tuple[float, np.ndarray]:
    return w[0], w[1:]


@task(
    inputs=lambda s: (s.X_b, s.y),
    without=["fit", "train_linear_regression"],
    why="It reads as the formula does: invert XᵀX, then apply that to Xᵀy.",
    hints=[
        "The formula has three factors: (XᵀX)⁻¹, Xᵀ and y.",
        "The first is `np.linalg.inv(G)`, and the second is `X_b.T`.",
        "Join the three with `@`, in that order.",
    ],
    mistakes=[
        Mistake("inverted_x", "inverted X itself", lambda X, y: np.linalg.inv(X) @ y, INVERTS_X),
        Mistake(
            "one_over", "turned each entry over", lambda X, y: 1 / (X.T @ X) @ X.T @ y, ONE_OVER
        ),
        Mistake(
            "not_inverted",
            "did not invert XᵀX",
            lambda X, y: X.T @ X @ X.T @ y,
            "You multiply by the Gram matrix. Use its inverse.",
        ),
        Mistake(
            "entry_by_entry",
            "used * for the matrix product",
            lambda X, y: np.linalg.inv(X.T @ X) * (X.T @ y),
            "You get a matrix, because `*` multiplies entry by entry. Use `@` throughout.",
        ),
        Mistake(
            "no_transpose",
            "left out Xᵀ",
            lambda X, y: np.linalg.inv(X.T @ X) @ y,
            "Xᵀ is missing. It belongs between the inverse and y.",
        ),
        Mistake(
            "no_y",
            "left out y",
            lambda X, y: np.linalg.pinv(X),
            "That is (XᵀX)⁻¹Xᵀ, a matrix. The formula's last factor, y, is missing.",
        ),
    ],
)
def normal_equation(X_b: np.ndarray, y: np.ndarray) -> np.ndarray:
    G = X_b.T @ X_b
    return np.linalg.inv(G) @ X_b.T @ y


@task(
    inputs=lambda s: (s.X, s.y),
    without=["fit"],
    why="The ones go first, so the first weight is the intercept and the rest are `w`.",
    hints=[
        "There are three steps: add the ones, apply the formula, split the result.",
        "Build `X_b` as in lesson 01, and use it, not `X`, everywhere in the formula.",
        "End with `return w_full[0], w_full[1:]`.",
    ],
    mistakes=[
        Mistake(
            "not_split",
            "did not split off the intercept",
            lambda X, y: _solve(_ones(X), y),
            "These are the right numbers, in one array. Split off the intercept: return `w0, w`.",
        ),
        Mistake(
            "intercept_dropped",
            "dropped the intercept",
            lambda X, y: _solve(_ones(X), y)[1:],
            "These are the right feature weights, but you dropped the intercept. Return `w0, w`.",
        ),
        Mistake(
            "weights_dropped",
            "returned only the intercept",
            lambda X, y: _solve(_ones(X), y)[0],
            "That is the right intercept, but the other weights are not returned. Return both at "
            "once: `w0, w`.",
        ),
        Mistake(
            "swapped",
            "returned w before w0",
            lambda X, y: _split(_solve(_ones(X), y))[::-1],
            "The intercept and the weights are swapped. Return `w0` first, then `w`.",
        ),
        Mistake(
            "no_ones",
            "left out the ones",
            lambda X, y: _split(_solve(X, y)),
            "The formula gets no bias column, so your `w0` is really the first feature's weight, "
            "and `w` is one short. Use `X` with the ones in front.",
        ),
        *[
            Mistake(
                "no_ones",
                "left out the ones",
                wrong,
                "You fit without an intercept. Add the column of ones, and return `w0, w`.",
            )
            for wrong in (_solve, lambda X, y: (0, _solve(X, y)))
        ],
        *[
            Mistake(
                "ones_at_other_end",
                "took the intercept from the wrong end",
                wrong,
                "Your ones are at one end of the table, and you take the intercept from the other "
                "end of the weights. It stands where its column does.",
            )
            for wrong in (
                lambda X, y: _split(np.roll(_solve(_ones(X), y), -1)),
                lambda X, y: _split(np.roll(_solve(_ones(X), y), 1)),
            )
        ],
        Mistake(
            "intercept_in_w",
            "left the intercept in w",
            lambda X, y: (_solve(_ones(X), y)[0], _solve(_ones(X), y)),
            "Your `w` still starts with the intercept. Leave it out with `w_full[1:]`.",
        ),
        Mistake(
            "one_weight",
            "returned only one weight",
            lambda X, y: tuple(_solve(_ones(X), y)[:2]),
            "Your `w` is a single number. `w_full[1:]`, with the colon, keeps all the rest.",
        ),
        Mistake(
            "intercept_array",
            "returned the intercept as an array",
            lambda X, y: tuple(np.split(_solve(_ones(X), y), [1])),
            "Your intercept is an array with one entry. `w_full[0]` is the number itself.",
        ),
        Mistake(
            "intercept_one",
            "took the intercept to be 1",
            lambda X, y: (1, _solve(_ones(X), y)[1:]),
            "Your intercept is always 1. The column holds ones, but its weight is learned like "
            "the others.",
        ),
        Mistake(
            "inverted_x",
            "inverted X itself",
            lambda X, y: _split(np.linalg.inv(_ones(X)) @ y),
            INVERTS_X,
        ),
        Mistake(
            "one_over",
            "turned each entry over",
            lambda X, y: _split(1 / (_ones(X).T @ _ones(X)) @ _ones(X).T @ y),
            ONE_OVER,
        ),
    ],
)
def train_linear_regression(X: np.ndarray, y: np.ndarray) -> tuple[float, np.ndarray]:
    X_b = np.column_stack([np.ones(len(X)), X])
    w_full = np.linalg.inv(X_b.T @ X_b) @ X_b.T @ y
    return w_full[0], w_full[1:]


def _predict(X: np.ndarray, w0: float, w: np.ndarray) -> np.ndarray:
    return (w0 + X * w).sum(axis=1)


@task(
    inputs=lambda s: (s.X, s.w0, s.w),
    starter=_predict,
    why="The intercept is added once to each prediction, however many features there are.",
    hints=[
        "It is right for one feature and wrong for three. What happens three times?",
        "Look at what is inside the brackets when the sum is taken.",
        "Add `w0` after the sum, not before it.",
    ],
    mistakes=[
        Mistake(
            "intercept_repeated",
            "added the intercept once per feature",
            _predict,
            "`w0` is inside the sum, so it is added once for every feature.",
        ),
        Mistake(
            "no_intercept",
            "dropped the intercept",
            lambda X, w0, w: X @ w,
            "Now the intercept is dropped altogether. Add it once.",
        ),
        Mistake(
            "intercept_weighted",
            "added the intercept to the features",
            lambda X, w0, w: (w0 + X) @ w,
            "You add `w0` to every feature before weighting. Add it to the weighted sum.",
        ),
        Mistake(
            "not_added",
            "did not add along the rows",
            lambda X, w0, w: w0 + X * w,
            "The products are no longer added up, so you get one number for each entry of `X`. "
            "Each row needs one sum.",
        ),
        Mistake(
            "averaged",
            "averaged along the rows",
            lambda X, w0, w: (w0 + X * w).mean(axis=1),
            "A mean counts `w0` once, but it also divides the weighted sum by the number of "
            "features. Keep the sum, and add `w0` outside it.",
        ),
    ],
)
def predict(X: np.ndarray, w0: float, w: np.ndarray) -> np.ndarray:
    return w0 + (X * w).sum(axis=1)


Question(
    name="change_of_units",
    right="d",
    explanations={
        "a": "Then every product of feature and weight would shrink a thousandfold, and the "
        "predictions would change. Something must make up for the smaller numbers.",
        "b": "The numbers in the column are already smaller. A smaller weight would shrink their "
        "effect a second time.",
        "c": "The weight does grow, but only to make up for the new unit. A weight's size says "
        "nothing about importance until you know the unit.",
        "d": "Column ÷ 1000 times weight × 1000 is the same product, so nothing else moves. "
        "This is why you cannot rank features by the raw size of their weights.",
    },
    hints=[
        "The cars and the prices are the same, so the best predictions should be too.",
        "Popularity 2000 times −2.3 is −4600. What times 2 gives −4600?",
    ],
)

Number(
    name="by_hand_weight",
    right=4,
    why="Xᵀy is (18, 26), and the second row of the inverse gives (−3·18 + 3·26)/6.",
    hints=[
        "Xᵀy holds two dot products: y with the ones, and y with (0, 1, 2).",
        "They are 18 and 26.",
        "Dot them with the second row, (−3, 3), and divide by 6.",
    ],
    mistakes=[
        Mistake(
            "intercept",
            "gave the intercept",
            2,
            "That is the intercept. The slope comes from the second row of the inverse.",
        ),
        Mistake(
            "no_determinant",
            "left out the 1/6",
            24,
            "Nearly: the 1/6 in front of the matrix is still to come.",
        ),
        Mistake(
            "no_inverse",
            "stopped at Xᵀy",
            26,
            "That is the second entry of Xᵀy. Now apply the inverse.",
        ),
        Mistake(
            "no_inverse",
            "stopped at Xᵀy",
            18,
            "That is the first entry of Xᵀy. Find the second, then apply the inverse.",
        ),
        Mistake(
            "minus_lost",
            "lost a minus sign",
            22,
            "That is (3·18 + 3·26)/6. One of the threes has a minus sign.",
        ),
        Mistake(
            "one_term",
            "used half of the row",
            13,
            "That is 3·26/6 alone. Use the whole row of the inverse.",
        ),
        Mistake("wrong_sign", "had the sign wrong", -4, "The size is right. Look at the sign."),
        Mistake(
            "not_inverted",
            "multiplied by XᵀX, not its inverse",
            184,
            "That multiplies Xᵀy by XᵀX. Use the inverse.",
        ),
        Mistake(
            "copied_example",
            "gave the worked example's slope",
            1,
            "That is the worked example's slope. Xᵀy changes when y does.",
        ),
    ],
)
