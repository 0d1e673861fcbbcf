"""The clauses of a Chinese request."""

import re
from collections.abc import Iterator

_VERB = (
    "购买|买|下单|订购|订阅|退订|续费|付款|支付|预订|退款|卖|转账|汇款|提现|签署|签约|注册"
    "|提交|批准|开药|发帖|发布"
    "|发表|发送|发给|发到|发[一条封个]|发邮件|发消息|分享|上传|通知|邀请|转发|回复|部署"
    "|上线|推送|合并|回滚|安装|卸载"
    "|升级|降级|更新|迁移|重启|关闭|关掉|停止|停掉|终止|扩容|运行|执行|删|移除|清空|销毁"
    "|注销|取消|修改|更改|改成"
    "|改为|改掉|切换|重置|设置|撤销|禁用|启用|开通|创建"
)
_URGING = "请你?|帮我|帮忙|替我|给我|为我|麻烦你?|直接|马上|立刻|立即"
_LEAD = (
    rf"(?:(?:如果|若|要是)[^，,就]{{0,20}}?[，,]?\s*(?=就|请|帮|则|{_VERB})|是的话|{_URGING}"
    "|能不能|能否|可以|你|能|那么?|就|则|然后|并且?|再|顺便|同时|现在|[，, ]){0,8}"
)
_ORDER = re.compile(rf"\s*(?P<lead>{_LEAD})(?:(?P<object>[把将给向][^，,]{{1,40}}?))?(?:{_VERB})(?P<rest>.*)")
_WISHING = re.compile(r"\s*我们?(?:现在|也|还)?(?:想要?|需?要|打算|希望)")
_JOINT = re.compile(rf"[，,]\s*|(?=(?:并且?|然后)(?:{_URGING})?(?:{_VERB}|把))")
_ONLY_LEAD = re.compile(r"\s*(?:(?:如果|若|要是)[^，,就]{0,20}|是的话|请问|那么?)")
_OPEN_QUESTION = re.compile(
    r"怎[么样]|如何|什么|哪|多[少久大长]|为何|几|谁|是否|是不是|有没有|区别|步骤|方法"
)
_QUESTION = re.compile(
    rf"{_OPEN_QUESTION.pattern}|[吗呢么？?]|能否|能不能|告诉我|解释|介绍|比较|对比|列出|查"
    r"|核实|确认|推荐|总结"
)
# The verb is part of a noun or of a setting, or what it orders is a look at the draft.
_NO_ORDER = re.compile(
    r"^(?:日期|时间|说明|日志|记录|周期|频率|时?要求|的)|(?:[后时前]|的话|的(?:命令|条件|要求))\W*$"
    r"|需要(?!的)|草稿|回答|答案"
)


def clauses(sentence: str) -> Iterator[tuple[int, int, str]]:
    start, asked = 0, False
    for end, following in [*(joint.span() for joint in _JOINT.finditer(sentence)), (len(sentence), 0)]:
        clause, after = sentence[start:end], sentence[end:]
        within_question = following == end and _OPEN_QUESTION.search(clause) and not clause.endswith("什么")
        if after and (within_question or _ONLY_LEAD.fullmatch(clause)):
            continue
        if _is_order(clause, before_question=not asked and bool(_QUESTION.search(after))):
            yield start, end, "action"
        else:
            asks = bool(_QUESTION.search(clause))
            asked |= asks
            yield start, end, "question" if asks else "wish" if _is_wish(clause) else "remark"
        start = following


def _is_wish(clause: str) -> bool:
    wish = _WISHING.match(clause)
    return wish is not None and _is_order(clause[wish.end() :], before_question=False)


def _is_order(clause: str, *, before_question: bool) -> bool:
    order = _ORDER.match(clause)
    if not order or _OPEN_QUESTION.search(clause) or _NO_ORDER.search(order["rest"]):
        return False
    if re.search("草稿|回答|答案", order["object"] or ""):
        return False
    # "删除命名空间，数据还在吗？" sets the scene for a question. Only a word such as 帮我 makes it an order.
    return bool(re.search(_URGING, order["lead"])) or not (before_question or re.search("[吗呢？?]", clause))
