"""Table rows, each joined to its header."""

import re

from stilltrue.builtin.critic import cues
from stilltrue.builtin.critic.screening import CLAIM, announces_own_values
from stilltrue.builtin.critic.units import Unit
from stilltrue.builtin.markup import Block, cells
from stilltrue.sdk import Form


def row_unit(block: Block) -> Unit:
    values = cells(block.text)
    pairs = [
        (column, cell)
        for column, cell in zip(block.columns or [""] * len(values), values, strict=False)
        if cell
    ]
    general = pairs[:1] + [(column, cell) for column, cell in pairs[1:] if not _is_the_authors(column)]
    text = "; ".join(f"{column}: {cell}" if column else cell for column, cell in general)
    lead_in = "".join(block.labels[-1:])
    names_default = bool(cues.DEFAULT.search(" ".join(block.columns)))
    is_claim = len(general) > 1 and (names_default or not announces_own_values(lead_in))
    if len(general) == 2 and cues.DEFAULT.search(lead_in) and not cues.DEFAULT.search(text):
        text += " (default)"
    return Unit(block, 0, block.text, text, Form.TABLE_ROW, (CLAIM + 2) * is_claim)


def _is_the_authors(column: str) -> bool:
    """A column "Before" holds measurements, and one "Before 2.0" facts."""
    return bool(cues.OWN_FIGURES.search(column)) and not (
        re.search(r"\d", column) or cues.DEFAULT.search(column)
    )
