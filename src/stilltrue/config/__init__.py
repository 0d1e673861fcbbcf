"""Settings, from flags, the environment, the project and the user."""
