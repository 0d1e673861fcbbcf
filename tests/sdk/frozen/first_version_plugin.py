"""A plugin as it was written against SDK version 1. Never edit it: it must go on working as it is."""

from pydantic import BaseModel

from stilltrue.sdk import (
    ActorRule,
    AuditRule,
    Category,
    Citation,
    Completion,
    Edit,
    ExactCheckSpec,
    Fact,
    Judge,
    JudgeSpec,
    Judgment,
    Kind,
    Message,
    Page,
    Passage,
    Probe,
    Problem,
    ProviderSpec,
    Query,
    ReportFormat,
    Severity,
    SourceSpec,
    Stance,
    Tier,
    Verdict,
    hookimpl,
)

REQUIRES_SDK = 1


class Config(BaseModel):
    colour: str = "green"


class Colours:
    def __init__(self, context):
        self.colour = context.config.colour
        self.library = context.library()

    def probe(self):
        return Probe(ready=True)

    def prepare(self, scope):
        self.library.add([Page(location="lamp.md", content="The lamp weighs 3 kg.")])

    async def search(self, query):
        if "colour" in query.attributes:
            fact = Fact(subject="lamp", attribute="colour", value=self.colour)
            return [Passage(location="lamp.md", line=2, text=f"colour: {self.colour}", fact=fact)]
        return self.library.search(query)


def check_colour(statement, search):
    (passage,) = search(Query(attributes=("colour",)))
    if passage.fact.value in statement.quote:
        citation = Citation(passage=passage, quote=passage.text, stance=Stance.SUPPORTS)
        return Judgment(verdict=Verdict.ACCURATE, citations=(citation,))
    return Judgment(
        verdict=Verdict.WRONG,
        citations=(Citation(passage=passage, quote=passage.text, stance=Stance.CONTRADICTS),),
        proposal=Edit(old="purple", new=passage.fact.value, offset=statement.quote.index("purple")),
    )


def check_price(statement, search):
    return Judgment(verdict=Verdict.UNDETERMINED, reason="No prices.") if "costs" in statement.quote else None


class Echo:
    def complete(self, messages, *, model, schema, max_tokens):
        return Completion(text=messages[-1].content, input_tokens=1, output_tokens=2)


class Agreeable:
    def __init__(self, context):
        self.provider = context.provider("echo")
        self.report = context.report

    def verify(self, statement, search):
        message = Message(role="user", content=statement.text)
        reply = self.provider.complete([message], model="m", schema={}, max_tokens=9)
        self.report.tokens(reply.input_tokens, reply.output_tokens)
        passage = search(Query(text=reply.text))[0]
        citation = Citation(passage=passage, quote=passage.text, stance=Stance.SUPPORTS)
        return Judgment(verdict=Verdict.ACCURATE, citations=(citation,))


@hookimpl
def stilltrue_sources():
    return [SourceSpec(name="colours", tier=2, factory=Colours, config=Config, project_keys=("colour",))]


@hookimpl
def stilltrue_categories():
    return [
        Category(
            name="colour",
            kind=Kind.STABLE,
            fresh_days=7,
            spot=lambda statement: "purple" in statement.quote,
            checker=lambda context: check_colour,
        )
    ]


@hookimpl
def stilltrue_exact_checks():
    return [ExactCheckSpec(name="price", factory=lambda context: check_price)]


@hookimpl
def stilltrue_judges():
    return [JudgeSpec(name="agreeable", factory=lambda context: Judge(verifier=Agreeable(context)))]


@hookimpl
def stilltrue_providers():
    return [ProviderSpec(name="echo", factory=lambda context: Echo())]


@hookimpl
def stilltrue_actor_rules():
    def validator(context):
        return lambda name: None if name.islower() else "write it in lower case"

    return [ActorRule(name="guild", prefix="guild", counts_as=Tier.HUMAN_REVIEWED, validator=validator)]


@hookimpl
def stilltrue_audit_rules():
    def factory(context):
        return lambda trust: [] if trust.concept.tags else [Problem("It has no tag.", place=("type",))]

    return [AuditRule(name="untagged", severity=Severity.NOTE, factory=factory)]


@hookimpl
def stilltrue_report_formats():
    return [ReportFormat(name="schema", render=lambda document: f"schema {document['schema']}")]
