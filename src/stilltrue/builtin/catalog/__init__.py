"""Well-known products: what they are called, and where their primary sources are."""

from stilltrue.builtin.catalog.loading import catalog
from stilltrue.builtin.catalog.product import Catalog, Product

__all__ = ["Catalog", "Product", "catalog"]
