"""Typed values in English and Chinese text, found with their spans and compared as whole tokens."""

from stilltrue.builtin.values.finding import find_values
from stilltrue.builtin.values.markup import masked, readable
from stilltrue.builtin.values.value import Type, Value, holds

__all__ = ["Type", "Value", "find_values", "holds", "masked", "readable"]
