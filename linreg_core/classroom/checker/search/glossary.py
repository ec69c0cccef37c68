"""What operators and functions do, for those whose sign or name does not say it."""

# Each follows "It". A pair is for an operator that stands where the second is needed.
MEANING = {
    "* @": "multiplies entry by entry, and adds nothing up",
    "* **": "multiplies, which is not the same as raising to a power",
    "/ @": "divides entry by entry, which is no operation on matrices",
    "^ **": "works on the bits of whole numbers, and is not a power",
    "@": "is the matrix product, which multiplies and then adds up",
    "//": "divides and then drops the fraction",
    "&": "is True only where both sides are",
    "|": "is True where either side is",
    "sum": "adds the entries up",
    "mean": "takes the average",
    "argmax": "gives the position of the largest entry, not its value",
    "var": "gives the variance, the square of the standard deviation",
    "norm": "gives the root of the sum of all the squares",
    "len": "counts the rows, whatever they hold",
    "any": "is True if even one entry is",
    "all": "is True only if every entry is",
    "round": "drops digits, so keep it for printing",
    "trace": "adds up the diagonal",
    "invert": "flips bits, and has nothing to do with matrices",
    "dot": "multiplies and then adds up",
    "multiply": "multiplies entry by entry, and adds nothing up",
    "vstack": "puts its pieces one above another, as rows",
    "hstack": "joins flat pieces end to end, and does not turn them into columns",
    "concatenate": "joins pieces end to end, and does not turn flat ones into columns",
    "array": "makes each piece of a list a row",
    "isclose": "gives a separate verdict for each entry",
    "array_equal": "asks for exact equality, and forgives no rounding",
}


def explained(sentence: str, *names: str) -> str:
    """Follow a sentence with the meaning of the first of these names that has one."""
    return next((f"{sentence} It {MEANING[name]}." for name in names if name in MEANING), sentence)
