"""The `ask` pipeline: the guard around an answer."""
