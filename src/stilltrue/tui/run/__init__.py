"""The screen of a `check` or `ask` run: watching it, and reviewing its claims."""
