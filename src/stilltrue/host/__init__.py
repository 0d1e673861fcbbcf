"""Loads plugins, and gives them what they need while keeping their faults contained."""
