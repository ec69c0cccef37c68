"""How `fit` finds the weights: by the quickest method that is right for the data at hand."""

import numpy as np

from . import careful, quick
from .problem import Problem, Solution


@np.errstate(all="ignore")  # each step looks at its own results, and gives up on a NaN
def solve(problem: Problem) -> Solution:
    """Try the normal equation, then a correction, then extra digits; QR if need be."""
    draft = quick.by_gram(problem)
    if draft and draft.doubt > problem.tolerance and not problem.is_small:
        draft = quick.corrected(problem, draft)
    if draft and draft.doubt <= problem.tolerance:
        return draft
    if draft is None or problem.is_small:
        draft = careful.by_qr(problem)
    return careful.refined(problem, draft)
