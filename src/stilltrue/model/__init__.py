"""The vocabulary that every layer shares. Import from its modules: `audit` must not pay for pydantic."""
