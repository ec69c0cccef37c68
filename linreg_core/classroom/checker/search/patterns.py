"""The slips that can be written as "what the student wrote -> what to try", by their cause.

Either side may list several forms, with `;` between them. On the left, a, b, c, i and j stand for
any value, s for a slice, f and g for anything, and *args for all that a pair of brackets holds.
On the right, `size` is in turn each length and width of the function's variables, and `used` and
`unused` each variable that it does or does not read. In a message, {it} is the whole left side.
"""

from ..causes import Cause
from .matching import Table

SINGLE_VALUES = "works on single values. Arrays are combined entry by entry with `&`, `|` and `~`."
WRONG_SIZE = "of {a}, which is the wrong size here."

BRACKETS: Table = {
    Cause.CALL_BRACKETS: {
        "f() -> f": "{f} is a value, not a function, so it takes no `()`.",
        "f(*args) -> f[args]": "{f} takes square brackets. Round ones call a function.",
        "f[g] -> f(g); f([g])": "{f} is a function, so it takes round brackets.",
        "f(*args) -> f((args))": (
            "{f} wants these as one argument, inside a pair of brackets of their own. As it is, it "
            "takes the second for something else."
        ),
        "f([*args]); f((*args,)) -> f(args)": "{f} wants these bare, without the inner brackets.",
        "f([a, b]); f((a, b)) -> f([[a], b])": "To be joined to an array, {a} must be in a list.",
    },
}

MIX_UPS: Table = {
    Cause.PLAIN_LIST: {
        "[[*args]] * a; [[*args] * b] * a -> np.asarray(it, float)": (
            "Multiplying a list of lists repeats one and the same row, so writing into one row "
            "writes into them all. Start from a NumPy array."
        ),
        "a -> np.asarray(a)": "Here {a} is a plain list, where a NumPy array is needed.",
    },
    Cause.INTEGERS: {
        "int(a); a.astype(int) -> a": "Converting to integers here drops the fractions.",
        "a -> np.asarray(a, float)": "Here {a} holds integers, which keep no fractions.",
    },
    Cause.ROUNDED: {
        "round(a, b); np.round(a, b); a.round(b) -> a": "Round only when you print, not here.",
    },
    Cause.ARRAY_AS_TRUTH: {
        "a and b -> a & b; a | b": f"Python's `and` {SINGLE_VALUES}",
        "a or b -> a & b; a | b": f"Python's `or` {SINGLE_VALUES}",
        "not a -> ~a": f"Python's `not` {SINGLE_VALUES}",
        "a < b < c; a <= b <= c -> (a <= b) & (b <= c)": f"A chain of comparisons {SINGLE_VALUES}",
    },
    Cause.ONE_OVER: {
        "1 / a; a ** -b -> np.linalg.inv(a)": "{it} turns each entry over, and is not the inverse.",
    },
    Cause.WRONG_OPERATOR: {
        "[a] + b; a + [b] -> np.r_[a, b]": "`+` joins lists, but with an array it adds numbers.",
        "-a; 1 - a -> ~a": "A minus sign does not turn an array of True and False round. `~` does.",
    },
    Cause.WRONG_FUNCTION: {
        "np.append(a, b) -> np.c_[a, b]": "`append` flattens its pieces and joins them end to end.",
    },
    Cause.EXACT_EQUALITY: {
        "a == b -> np.allclose(a, b)": "`==` is exact, and floats carry rounding noise.",
    },
    Cause.WRONG_SIZE: {
        "len(a); a.shape[0] -> size": "{it} counts the rows or entries " + WRONG_SIZE,
        "a.shape[1]; a.shape[-1] -> size": "{it} counts the columns " + WRONG_SIZE,
        "a.size -> size": "{it} counts all the entries " + WRONG_SIZE,
        "a.shape -> size": "{it} counts both the rows and the columns " + WRONG_SIZE,
    },
    Cause.WRONG_INDEX: {
        "a[:, f] -> a[f]": "{it} picks from the columns, not the rows.",
        "a[f, :] -> a[:, f]": "{it} picks from the rows, not the columns.",
        "a[s] -> a[:, s]": "{it} picks from the rows, not the columns.",
        "a[:i] -> a[:, i]": "{it} has no comma, so it is a slice of rows, not a column.",
        "a[i, j] -> a[:, i]; a[:, j]": "{it} picks one entry, not a whole column.",
        "a[i] -> a[:, i]": "{it} picks a row, not a column.",
        "a[i] -> a[i, i]": "{it} picks a whole row, not one entry.",
        "a[f] -> np.diag(a)": "{it} picks the wrong entries: it is the diagonal that is needed.",
    },
}

SPARE: Table = {
    Cause.OFF_BY_ONE: {
        "a + 1 -> a": "This is off by one: the `+ 1` does not belong.",
        "a - 1 -> a": "This is off by one: the `- 1` does not belong.",
    },
    Cause.SPARE_STEP: {
        "a + b; b + a -> a": "Adding {b} is a step too many here.",
        "a - b -> a": "Subtracting {b} is a step too many here.",
        "a * b; b * a; a @ b; b @ a -> a": "Multiplying by {b} is a step too many here.",
        "a / b; a // b -> a": "Dividing by {b} is a step too many here.",
        "a ** b -> a": "Raising to the power {b} is a step too many here.",
        "b - a; b / a; a & b; b & a; a | b; b | a -> a": "The step with {b} is one too many here.",
    },
    Cause.WRONG_SIGN: {
        "-a -> a": "This minus sign does not belong here.",
        "~a; not a -> a": "This turns True and False round, which is not what you need.",
    },
    Cause.WRONG_INDEX: {"a[f] -> a": "The index does not belong: here {a} is needed as it stands."},
    Cause.CALL_BRACKETS: {"[a]; (a,) -> a": "These brackets put {a} in a list that is not wanted."},
    Cause.TRANSPOSE: {
        "a.T; a.transpose() -> a": "The transpose is spare: {a} is already the right way round."
    },
}

MISSING_STEPS: Table = {
    Cause.TRANSPOSE: {"a -> a.T": "Here {a} is the wrong way round: a transpose is missing."},
    Cause.MISSING_STEP: {
        "a -> np.abs(a)": "Here {a} can be negative, and only its size should count.",
        "a -> np.sqrt(a)": "Here {a} is the square of what is needed: a root is missing.",
        "a -> a ** 2": "Here {a} has not been squared.",
        "a -> np.linalg.inv(a)": "Here {a} has not been inverted.",
        "a -> np.diag(a)": "Here {a} is used whole, where only a diagonal is wanted.",
        "a -> np.all(a)": "Here {a} holds a verdict for each entry, and one for all is needed.",
        "a -> np.sum(a)": "Here {a} has not been added up.",
        "a -> np.mean(a)": "Here {a} has not been averaged.",
        "a -> np.max(a)": "Here {a} holds many numbers, and only the largest is needed.",
        "a -> a.any(axis=1)": "Here {a} has a verdict for each entry, and one a row is needed.",
        "a -> a.sum(axis=1)": "Here {a} has not been added up along each row.",
    },
    Cause.FLAT_OR_COLUMN: {
        "a -> a.ravel()": "Here {a} is not flat, and a flat array is needed.",
        "a -> a.reshape(-1, 1)": "Here {a} is flat, and a column of shape (m, 1) is needed.",
    },
    Cause.WRONG_SIZE: {"a -> len(a)": "Here {a} is the array itself, where its length is needed."},
    Cause.WRONG_SIGN: {
        "a -> -a": "Here {a} has the wrong sign.",
        "a -> ~a": "Here {a} is True just where it should be False.",
    },
}

# With so much to choose from these often pass by a fluke, so they are tried last.
MISSING_TERMS: Table = {
    Cause.MISSING_STEP: {
        "a -> 2 * a": "Something is left out at {a}: a constant factor.",
        "a -> a / size": "Something is left out at {a}: a division by a count.",
        "a -> a @ used; a @ used.T; used @ a": "The product at {a} lacks one of its factors.",
        "a -> a + unused; a - unused; unused - a; a * unused; a @ unused; unused @ a": (
            "Something is left out at {a}: you never use `{unused}`."
        ),
    },
}
