"""The state machine behind `check` and `ask`. It reaches the outside only through what it is given."""
