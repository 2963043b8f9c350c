"""The mathematics, as plain functions on NumPy arrays.

Coordinates come last and batches first: a curve is (..., n+1, d). The algebra runs unchanged on
arrays of SymPy symbols, so the proofs in the lessons are about this very code.
"""
