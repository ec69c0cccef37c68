"""Correct digits on NIST's eleven problems. Set NIST_CERTIFIED to the JSON file that holds them."""

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from timing import header, row

from harness.nist import load_problems
from linreg_core import add_bias_column, fit, normal_equation
from linreg_core.classroom.truth import correct_digits as digits


def main():
    peers = ["`lstsq`", "scikit-learn", "statsmodels, QR"]
    header("problem", "`fit`", "its standard errors", "its R²", "textbook", *peers)
    for name, (X, y, truth) in load_problems().items():
        bias, weights = truth["intercept"], truth["weights"]
        A = add_bias_column(X) if bias else X
        ours, theirs = fit(X, y, bias), LinearRegression(fit_intercept=bias).fit(X, y)
        try:
            textbook = f"{digits(normal_equation(A, y), weights):.1f}"
        except ValueError:
            textbook = "refuses"
        scores = [
            digits(ours.w_full, weights),
            digits(ours.standard_errors, truth["standard_errors"]),
            digits(ours.r_squared, truth["r_squared"]),
            digits(np.linalg.lstsq(A, y)[0], weights),
            digits(np.r_[theirs.intercept_, theirs.coef_] if bias else theirs.coef_, weights),
            digits(sm.OLS(y, A).fit(method="qr").params, weights),
        ]
        cells = [f"{score:.1f}" for score in scores]
        row(name, *cells[:3], textbook, *cells[3:])


if __name__ == "__main__":
    main()
