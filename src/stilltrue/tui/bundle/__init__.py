"""The bundle browser."""
