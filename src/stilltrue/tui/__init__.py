"""The terminal interface. It consumes events and calls `app`; no widget orchestrates."""
