"""Wires the layers into `check`, `ask` and `audit`."""
