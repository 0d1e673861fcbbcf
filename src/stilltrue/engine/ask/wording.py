"""What the guard itself says, in the language of the question."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Wording:
    comma: str
    not_performed: str
    nothing_answers: str
    unanswered: str
    untouched: str
    opening_unchecked: str
    ignored: str
    no_fact_asked: str
    no_claims: str
    audit_failed: str

    hedge_undated: str
    hedge_unsupported: str
    hedge_unreviewed: str
    hedge_disputed: str
    hedge_disputed_with: str
    hedge_counterpoint: str
    hedge_conditional: str

    contradicted: str
    conditional: str
    unconfirmed: str
    unreviewed: str
    reworded: str
    dated: str

    caution_wrong: str
    caution_unconfirmed: str
    scope: str
    scope_searched: str
    scope_without_sources: str
    as_of: str
    sources: str
    related: str
    limits: str
    unresolved: str


ENGLISH = Wording(
    comma=", ",
    not_performed="Not performed: “{action}”. stilltrue only reads; this needs separate approval.",
    nothing_answers="Nothing in the available evidence answers “{part}”",
    unanswered="Not answered: “{part}”",
    untouched="The draft does not seem to answer “{part}”",
    opening_unchecked="The opening “{opening}” does not plainly follow from the claims that were verified.",
    ignored="Not taken into account: “{remark}”",
    no_fact_asked="This asks for no fact, so nothing was looked up. To have a text checked, use --draft.",
    no_claims="The answer makes no claim about current facts, so there was nothing to verify.",
    audit_failed="{audit} failed twice, so its claims were not checked.",
    hedge_undated=" (not verified as of {date})",
    hedge_unsupported=" (not established by the sources)",
    hedge_unreviewed=" (not reviewed)",
    hedge_disputed=" (a source says otherwise)",
    hedge_disputed_with=" (a source says otherwise: {value})",
    hedge_counterpoint=" (but a source says: “{quote}”)",
    hedge_conditional=" (a source names a condition)",
    contradicted="“{claim}” is contradicted by {place}: “{quote}”",
    conditional="“{claim}” holds only in part. See {place}: “{quote}”",
    unconfirmed="“{claim}” could not be confirmed.",
    unreviewed="“{claim}” was not reviewed.",
    reworded="The new wording “{claim}” could not be confirmed.",
    dated="“{claim}” rests on a source that is not known to be recent: {place}.",
    caution_wrong="Caution: the evidence contradicts part of this answer.",
    caution_unconfirmed="Caution: this answer could not be confirmed.",
    scope="As of {date}. Claims decided: {decided} of {total}. Sources searched: {sources}.",
    scope_searched="As of {date}. Sources searched: {sources}.",
    scope_without_sources="As of {date}. No claim was checked against a source.",
    as_of="As of {date}.",
    sources="Sources:",
    related="Related, but no answer:",
    limits="Limits:",
    unresolved="Unresolved:",
)

CHINESE = Wording(
    comma="、",
    not_performed="未执行：“{action}”。stilltrue 只读不写，该操作需另行审批。",
    nothing_answers="现有证据无法回答“{part}”",
    unanswered="未能回答：“{part}”",
    untouched="草稿似乎没有回答“{part}”",
    opening_unchecked="开头的“{opening}”无法由已核实的声明直接得出。",
    ignored="未予考虑：“{remark}”",
    no_fact_asked="该请求不涉及事实，无需查证。如需核查一段文字，请使用 --draft。",
    no_claims="该回答不含关于当前事实的声明，无需核实。",
    audit_failed="{audit} 两次出错，相关声明未经核查。",
    hedge_undated="（截至 {date} 未经核实）",
    hedge_unsupported="（现有证据不足以支持）",
    hedge_unreviewed="（未经审查）",
    hedge_disputed="（与来源不符）",
    hedge_disputed_with="（与来源不符，来源为 {value}）",
    hedge_counterpoint="（但来源指出：“{quote}”）",
    hedge_conditional="（来源另有限定条件）",
    contradicted="“{claim}”与 {place} 矛盾：“{quote}”",
    conditional="“{claim}”仅部分成立，见 {place}：“{quote}”",
    unconfirmed="“{claim}”未能得到证实。",
    unreviewed="“{claim}”未经审查。",
    reworded="新的表述“{claim}”未能得到证实。",
    dated="“{claim}”所依据的来源未必是最新的：{place}。",
    caution_wrong="注意：本回答的部分内容与证据矛盾。",
    caution_unconfirmed="注意：本回答未能得到证实。",
    scope="截至 {date}。{total} 项声明中已判定 {decided} 项，所查来源：{sources}。",
    scope_searched="截至 {date}。所查来源：{sources}。",
    scope_without_sources="截至 {date}。没有可用的证据来源，未作任何核查。请用 --evidence 指定文档。",
    as_of="截至 {date}。",
    sources="来源：",
    related="相关内容（并非答案）：",
    limits="限制：",
    unresolved="尚未解决：",
)


def wording_for(*, chinese: bool) -> Wording:
    return CHINESE if chinese else ENGLISH
