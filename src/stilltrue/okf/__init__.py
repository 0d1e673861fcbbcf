"""Open Knowledge Format bundles: reading, auditing and editing them."""
