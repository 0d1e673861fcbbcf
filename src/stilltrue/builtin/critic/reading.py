"""A document read from top to bottom, into sentences, rows and code lines that stand on their own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from stilltrue.builtin.critic import cues
from stilltrue.builtin.critic.citations import Citations
from stilltrue.builtin.critic.listings import code_lines
from stilltrue.builtin.critic.names import names_in, reads_as_technical, without_code
from stilltrue.builtin.critic.referents import Antecedent, antecedent_in, has_pronoun, resolved
from stilltrue.builtin.critic.screening import CLAIM, checkable_part
from stilltrue.builtin.critic.statements import describe, subjects_of
from stilltrue.builtin.markup import Block, Shape, cells, plain, read, sentence_spans
from stilltrue.builtin.subjects import find_subjects
from stilltrue.sdk import Document, Form, Statement, Subject

_LONGEST_SENTENCE = 1500
_MOST_REFERENTS = 3
_RUN_IN_TITLE = re.compile(r"(?:\[[ xX]\] |\[![A-Z]+\][\s>]*)|\*\*([^*`\d]{1,40})(?:[:：]\*\*|\*\*[:：])\s*")
_BACK_MATTER = re.compile(
    r"references|sources|further reading|see also|links|参考(?:资料|文献|链接)?|延伸阅读", re.I
)


@dataclass(frozen=True)
class Unit:
    """Something that may be a claim. Its statement is made only if someone asks."""

    start: int
    quote: str
    text: str
    form: Form
    checkability: int
    block: Block
    referents: Sequence[str] = ()
    product: Subject | None = None
    """Where the title names several products, the one that the section spoke of last."""


@dataclass
class _Thread:
    """What the last sentences were about."""

    antecedent: Antecedent | None = None
    names: list[str] = field(default_factory=list)


class Reading:
    def __init__(self, document: Document) -> None:
        self._outline = read(document.text, document.markup.value)
        self._citations = Citations(self._outline)
        self._subjects = find_subjects(document.text)
        self._products = [subject.name for subject in self._subjects]
        self._is_technical = bool(self._subjects) or reads_as_technical(document.text)
        self._section_subjects: dict[tuple[str, ...], tuple[Subject, ...]] = {}
        self._thread = _Thread()

    def units(self) -> Iterator[Unit]:
        title = self._outline.title.lower()
        main = [subject for subject in self._subjects if subject.name.lower() in title]
        for _, units in groupby(self._units(), key=lambda unit: unit.block.sections):
            product = None
            for unit in units:
                named = self._named_in(unit.text)
                product = next((subject for subject in named[:1] if subject in main), product)
                yield replace(unit, product=product) if len(main) > 1 else unit

    def _named_in(self, text: str) -> list[Subject]:
        """The document's subjects that the text names, in its order."""
        places = {subject: text.lower().find(subject.name.lower()) for subject in self._subjects}
        return sorted((subject for subject, at in places.items() if at >= 0), key=places.__getitem__)

    def _units(self) -> Iterator[Unit]:
        previous: Block | None = None
        for block in self._outline.blocks:
            if block.start is None or (block.sections and _BACK_MATTER.fullmatch(block.sections[-1])):
                continue
            if (
                not previous
                or previous.sections != block.sections
                or Shape.ITEM in (block.shape, previous.shape)
            ):
                self._thread = self._opened_by(block)
            if block.shape is Shape.CODE:
                yield from self._code(block, block.start)
            elif block.shape is Shape.TABLE_ROW:
                yield self._row(block, block.start)
            elif block.shape is not Shape.DIRECTIVE and block.text not in self._outline.links.values():
                yield from self._prose(block, block.start)
            previous = block

    def statement(self, unit: Unit) -> Statement:
        block = unit.block
        is_code = unit.form in (Form.COMMAND, Form.CONFIG)
        named_in = f"```\n{unit.quote}\n```" if is_code else unit.text
        around = (*filter(None, [unit.product]), *self._around(block))
        statement = describe(unit.quote, unit.text, unit.form, subjects_of(named_in, around))
        above = [name for title in reversed(block.labels + block.sections[-1:]) for name in names_in(title)]
        referents = [
            name for name in dict.fromkeys([*unit.referents, *above]) if f"`{name}`" not in unit.quote
        ]
        return statement.model_copy(
            update={
                "topics": tuple(dict.fromkeys(block.sections)),
                "columns": block.columns,
                "referents": tuple(referents[:_MOST_REFERENTS]),
                "look_in": () if is_code else self._citations.of(unit.quote),
            }
        )

    def _around(self, block: Block) -> tuple[Subject, ...]:
        """The document's subjects, led by those that the headings name."""
        if block.sections not in self._section_subjects:
            subjects = self._subjects
            for title in block.sections[1:] if self._outline.title in block.sections[:1] else block.sections:
                subjects = subjects_of(title, subjects)
            self._section_subjects[block.sections] = subjects
        return self._section_subjects[block.sections]

    def _opened_by(self, block: Block) -> _Thread:
        for title in reversed(block.labels + block.sections[-1:]):
            if antecedent := antecedent_in(title, self._products):
                return _Thread(antecedent)
        return _Thread(Antecedent(block.sections[-1], is_code=False) if block.sections else None)

    def _prose(self, block: Block, offset: int) -> Iterator[Unit]:
        body = 0
        if title := _RUN_IN_TITLE.match(block.text):
            rest = block.text[title.end() :]
            if not title[1] or (
                len(rest) > 30 and not cues.DEFAULT.search(title[1]) and not rest[0].islower()
            ):
                body = title.end()
                self._thread = _Thread(Antecedent(title[1], is_code=False)) if title[1] else self._thread
        for number, (start, end) in enumerate(sentence_spans(block.text[body:])):
            if end - start <= _LONGEST_SENTENCE:
                yield self._sentence(
                    block, offset + body + start, block.text[body + start : body + end], number == 0
                )

    def _sentence(self, block: Block, offset: int, sentence: str, is_first: bool) -> Unit:
        whole, thread = plain(sentence), self._thread
        refers = has_pronoun(whole) and thread.antecedent is not None
        to_code = refers and thread.antecedent is not None and thread.antecedent.is_code
        start, end, checkability = checkable_part(
            sentence, has_name=to_code or bool(self._named_in(whole)), is_technical=self._is_technical
        )
        if not checkability:
            start, end = 0, len(sentence)
        if start:
            before = plain(sentence[:start])
            thread = _Thread(
                antecedent_in(before) if names_in(before) else thread.antecedent, names_in(before)[::-1]
            )
        text = plain(sentence[start:end])
        meant = [thread.antecedent.name] if thread.antecedent and has_pronoun(text) else []
        own = names_in(whole)
        carried = [] if own and (is_first or not meant) else thread.names
        text = resolved(text, thread.antecedent)
        if is_first and block.shape is Shape.ITEM and block.labels and _is_fragment(whole):
            text = f"{block.labels[-1]} {text}"
            checkability = 0 if _is_own(block.labels[-1]) else checkability
        self._thread = _Thread(
            thread.antecedent if refers else antecedent_in(whole, self._products) or thread.antecedent,
            (meant + own[::-1] if own or meant else [])[:_MOST_REFERENTS],
        )
        return Unit(
            offset + start, sentence[start:end], text, Form.PROSE, checkability, block, meant + carried
        )

    def _row(self, block: Block, offset: int) -> Unit:
        columns = block.columns or ("",) * len(cells(block.text))
        pairs = [(column, cell) for column, cell in zip(columns, cells(block.text), strict=False) if cell]
        general = pairs[:1] + [(column, cell) for column, cell in pairs[1:] if not _is_own_column(column)]
        text = "; ".join(f"{column}: {cell}" if column else cell for column, cell in general)
        is_own = (
            bool(block.labels) and _is_own(block.labels[-1]) and not cues.DEFAULT.search(" ".join(columns))
        )
        is_claim = len(general) > 1 and not is_own and len(block.text) <= 2 * _LONGEST_SENTENCE
        if (
            len(general) == 2
            and block.labels
            and cues.DEFAULT.search(block.labels[-1])
            and not cues.DEFAULT.search(text)
        ):
            text += " (default)"
        return Unit(offset, block.text, text, Form.TABLE_ROW, (CLAIM + 2) * is_claim, block)

    def _code(self, block: Block, offset: int) -> Iterator[Unit]:
        lead_in = block.labels[-1] if block.labels and block.labels[-1].endswith((":", "：")) else ""
        for line in code_lines(block):
            start, names = offset + line.offset, [line.name] if line.name else []
            if line.form is Form.PROSE:
                states = line.is_claim and (cues.DEFAULT.search(line.text) or cues.HISTORY.search(line.text))
                checkability = (
                    checkable_part(line.text)[2] if states and not cues.AUTHOR.search(line.text) else 0
                )
                text = f"`{line.name}`: {line.text}" if line.name else line.text
                yield Unit(start, line.text, text, Form.PROSE, checkability, block, names)
                continue
            code = " ".join(line.text.replace("\\\n", " ").split())
            text = f"{lead_in} `{code}`".lstrip()
            yield Unit(start, line.text, text, line.form, (CLAIM + 1) * line.is_claim, block)
            if line.is_claim:
                self._thread = _Thread(
                    Antecedent(line.name or code, is_code=True), names + names_in(code)[:2]
                )


def _is_fragment(item: str) -> bool:
    """A list item that needs its lead-in to say anything."""
    return (not item.endswith((".", "。", "!", "！")) and len(item) < 80) or bool(
        re.match(r"`[^`]+`\s*[:：—–-]", item)
    )


def _is_own(lead_in: str) -> bool:
    """Whether a lead-in announces the author's own values or measurements."""
    prose = without_code(lead_in)
    tells = re.search(
        r"\b(?:measur|result|benchmark|number|settled|ended up|chose|use\b|run\b|our|my)|测|最终|线上|我们的",
        prose,
        re.I,
    )
    return bool(cues.AUTHOR.search(prose) and tells and not cues.DEFAULT.search(prose))


def _is_own_column(column: str) -> bool:
    return bool(cues.OWN_FIGURES.search(column)) and not re.search(r"\d|default|默认", column, re.IGNORECASE)
