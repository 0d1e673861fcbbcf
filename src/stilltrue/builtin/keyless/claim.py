"""A statement, read for what can be compared."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from stilltrue.builtin.critic import wording_of
from stilltrue.builtin.keyless import cues
from stilltrue.builtin.keyless.defaults import stated_defaults
from stilltrue.builtin.keyless.excerpts import without_dull_columns
from stilltrue.builtin.values import Rewording, Type, Value, find_values
from stilltrue.sdk import Action, Edit, Form, Statement

_LONGEST = 1500
_ROUGH = 0.25
_SET_ASIDE = re.compile(r"(?:\b(?:not|instead of|rather than) (?:[A-Za-z]+ ){0,4}|而?不是 ?)`?$")
_AS_VALUE = re.compile(
    r"(?:\b(?:as|with(?: the)?|in|uses?|gets?|is|be|level|called|named|like) |[是为叫用] ?)`$"
)
_WORD_SIZE = re.compile(r"(?:32|64)[ -]?(?:bits?|位)")
_COLUMN = re.compile(r"(?:^|(?<=; ))[^;:`]{1,40}(?=: )")


@dataclass(frozen=True)
class Claim:
    statement: Statement

    @cached_property
    def text(self) -> str:
        """Without markup. Values and rewordings count its characters."""
        if self.statement.form in (Form.COMMAND, Form.CONFIG):
            return self.statement.quote[:_LONGEST]
        wording = wording_of(self.statement)[:_LONGEST]
        if self.statement.form is not Form.TABLE_ROW:
            return wording
        default = "默认值" if self.is_chinese else "Default"
        return _COLUMN.sub(
            lambda name: default if cues.DEFAULT.search(name[0]) else name[0], without_dull_columns(wording)
        )

    @cached_property
    def values(self) -> list[Value]:
        subjects = self.statement.subjects
        values = find_values(self.text, subjects[0].name if subjects else None)
        return [replace(value, tolerance=_ROUGH) if self._is_rough(value) else value for value in values]

    def _is_rough(self, value: Value) -> bool:
        beside = self.text[max(0, value.start - 16) : value.end + 4]
        return value.type is Type.QUANTITY and cues.ABOUT.search(beside) is not None

    @cached_property
    def figures(self) -> list[Value]:
        """The numbers and versions that it asserts. Those inside a snippet only illustrate."""
        return [
            value
            for value in self.values
            if value.type in (Type.QUANTITY, Type.VERSION)
            and (value.alone or not value.in_code)
            and not (_WORD_SIZE.fullmatch(value.text) or _SET_ASIDE.search(self.text[: value.start]))
        ]

    @cached_property
    def names(self) -> list[Value]:
        return [value for value in self.values if value.type in (Type.FLAG, Type.PATH, Type.NAME)]

    @property
    def commands(self) -> list[str]:
        """Code spans such as `tool sync`, whose words mean something only together."""
        return re.findall(r"`([a-z][a-z-]* [a-z][a-z-]*)`", self.text)

    @cached_property
    def options(self) -> list[str]:
        """The options, keys and functions that it is about."""
        named = (v for v in self.names if v.in_code and v.type is Type.NAME and v.switch is None)
        return [v.text for v in self.names if v.type is Type.FLAG] + [v.text for v in named]

    @cached_property
    def states_default(self) -> bool:
        return cues.DEFAULT.search(self.text) is not None

    @cached_property
    def defaults(self) -> list[Value]:
        stated = stated_defaults(self.text, self.values)
        if stated or self.figures or not self.states_default:
            return stated
        # In "it travels as `x` unless you choose", x is given as the default.
        words = [
            name for name in self.names if name.alone and re.fullmatch(r"[A-Za-z][A-Za-z\d-]*", name.text)
        ]
        return [word for word in words if _AS_VALUE.search(self.text[: word.start])][-1:]

    @property
    def is_chinese(self) -> bool:
        return self.statement.language == "zh"

    def is_row_key(self, value: Value) -> bool:
        """If the first cell and the rest of a row disagree, the rest is likelier at fault."""
        return self.statement.form is Form.TABLE_ROW and "; " not in self.text[: value.start]

    def reworded(self, rewording: Rewording | None) -> str:
        return rewording.applied_to(self.text) if rewording else self.text

    @property
    def says_something(self) -> bool:
        """False for a sentence that only points at a name, as in "The setting to watch is `x`"."""
        is_pointer = (
            re.search(r"(?:\b(?:is|are|at|see)|是|看看?) ?`[^`]+`[.。:：]?$", self.text)
            and len(self.names) == 1
        )
        return not is_pointer or self.states_default

    def edit(self, rewording: Rewording, action: Action) -> Edit | None:
        """The rewording as a patch of the author's own text, if its place there is beyond doubt."""
        old = re.compile(r"(?<![\d.])" + r"\s+".join(map(re.escape, rewording.old.split())) + r"(?!\d)")
        places = [found.start() for found in old.finditer(self.text)]
        targets = list(old.finditer(self.statement.quote))
        if len(places) != len(targets) or rewording.start not in places:
            return None
        target = targets[places.index(rewording.start)]
        return Edit(action=action, old=target[0], new=rewording.new, offset=target.start())
