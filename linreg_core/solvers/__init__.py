"""The two ways in which `fit` finds the weights: a quick one, and a careful one for hard data.

Both centre the columns first, because a column far from zero looks like the bias column.
"""
