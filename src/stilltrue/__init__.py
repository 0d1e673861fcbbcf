"""Is this text still true, and who says so?"""

__version__ = "0.1.0"
