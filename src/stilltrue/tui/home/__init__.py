"""The first screen, and the forms that start something from it."""
