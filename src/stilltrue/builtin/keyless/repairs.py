"""The smallest rewording that puts a source's value into a claim, in the author's own notation."""

import math
import re

from stilltrue.builtin.keyless.claim import Claim
from stilltrue.builtin.values import Rewording, Type, Unit, Value, opposites
from stilltrue.sdk import Assessment, Edit, Statement


class ProposalRepairer:
    """The keyless verifiers work out the repair along with the verdict."""

    def repair(self, statement: Statement, assessment: Assessment) -> Edit | None:
        return assessment.proposal


def replacing(claim: Claim, value: Value, new: Value) -> Rewording:
    if value.type is Type.VERSION:
        return Rewording(value.start, value.text, "v" * value.text.startswith("v") + new.text.lstrip("vV"))
    if value.type is Type.PATH:
        return Rewording(value.start, value.text, new.text.rstrip("/") + "/" * value.text.endswith("/"))
    if value.type is Type.QUANTITY and value.figure and not (value.in_code and new.units):
        return _requantified(claim, value, new)
    if value.switch is not None and (opposite := next(opposites(value.text.lower()), None)):
        return Rewording(
            value.start, value.text, opposite.new.title() if value.text.istitle() else opposite.new
        )
    return Rewording(value.start, value.text, new.text)


def spelled(claim: Claim, unit: Unit, amount: float | None = None) -> str:
    if claim.is_chinese:
        return unit.chinese
    return unit.english.removesuffix("s") if amount == 1 else unit.english


def _requantified(claim: Claim, value: Value, new: Value) -> Rewording:
    figure = new.figure if new.figure[:1].isdigit() or new.figure[:1] == "-" else f"{new.amount:.12g}"
    figure = f"{new.amount:.0f}" if re.search(r"\.0+$|\de\d", figure) else figure
    dimensions = {unit.dimension for unit in value.units}
    unit = next((unit for unit in new.units if unit.dimension in dimensions), None)
    if not value.units:
        return Rewording(
            value.start, value.text, new.text if new.units and new.figure != new.text else figure
        )
    old_unit = value.text[len(value.figure) :].lstrip(" -")
    same_unit = unit is None or unit in value.units
    if same_unit and (claim.is_chinese or len(old_unit) < 4 or 1 not in (value.amount, new.amount)):
        return Rewording(value.start, value.figure, figure)
    unit = unit or value.units[0]
    if math.isclose(value.amount or 0, new.amount or 0):
        return Rewording(value.end - len(old_unit), old_unit, spelled(claim, unit, new.amount))
    return Rewording(value.start, value.text, f"{figure} {spelled(claim, unit, new.amount)}")
