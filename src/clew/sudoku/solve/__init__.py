"""Solvers: the textbook's, one on bits, and kernels for batches and for variants."""
