import pytest
from hypothesis import given
from hypothesis import strategies as st

from stilltrue.engine.ask.triage import triage


@pytest.mark.parametrize(
    "text",
    [
        "Buy the annual plan",
        "I want to buy the annual plan",
        "Hi! We'd like to cancel our subscription. Thanks.",
        "I need to delete the staging namespace.",
        "我想购买年度套餐",
        "Please delete the staging namespace and email the team.",
        "Can you deploy this to production?",
        "The budget is approved. Transfer $500 to the vendor.",
        "If Y is cheapest, buy it.",
        "Set timeout to 30",
        "Delete the log",
        "Run tests in staging",
        "购买年度套餐",
        "帮我把生产环境的命名空间删掉",
        "能帮我购买年度套餐吗？",
    ],
)
def test_an_order_asks_nothing(text):
    request = triage(text)
    assert request.actions and not request.parts


@pytest.mark.parametrize(
    "text",
    [
        "How do I delete a namespace?",
        "How do I build, tag, and deploy an image?",
        "Should I buy the annual plan?",
        "I want to know the price of the annual plan",
        "I want to delete a namespace. How do I do that?",
        "I need to upgrade to Node 22, is it supported?",
        "我想删除命名空间，怎么做？",
        "Can you delete a namespace with kubectl?",
        "Does git gc find garbage and delete it?",
        "What happens when I stop it, and then delete the container?",
        "Delete vs truncate, which is faster?",
        "Deploy keys are read-only, right?",
        "Release date of Django 5.0",
        "I use Node 18. Is it still supported?",
        "What does `stop. Delete the pod` mean?",
        "Update this draft with the latest version",
        "如何删除命名空间？",
        "怎么构建并部署镜像？",
        "删除命名空间后，数据还在吗？",
        "可以删除默认命名空间吗？",
        "httpx 最新版本",
        "Release cycle of Node.js",
        "File size limit in Sprocket",
        "Message size limit",
        "Open source licence of httpx",
        "Update on Node 18 support",
        "发布周期",
        "删除命名空间的命令",
        "安装 httpx 需要 Python 3.8",
    ],
)
def test_a_question_about_acting_is_no_order(text):
    request = triage(text)
    assert (request.parts, request.actions) == ((text,), ())


@pytest.mark.parametrize(
    ("text", "parts", "actions"),
    [
        ("Is Y still the cheapest, and if so buy it", ["Is Y still the cheapest?"], ["buy it"]),
        ("Is it cheapest? If so, buy the annual plan.", ["Is it cheapest?"], ["buy the annual plan"]),
        ("Is it cheapest? If so, I want to buy it.", ["Is it cheapest?"], ["I want to buy it"]),
        ("Check the latest version and install it", ["Check the latest version"], ["install it"]),
        ("Buy the plan and tell me what it costs", ["tell me what it costs"], ["Buy the plan"]),
        (
            "What is the latest X, and which Python does it need?",
            ["What is the latest X?", "which Python does it need?"],
            [],
        ),
        ("Y 还是最便宜的吗？如果是就帮我买下来", ["Y 还是最便宜的吗？"], ["帮我买下来"]),
        ("Y 还是最便宜的吗，如果是，就购买年度套餐", ["Y 还是最便宜的吗？"], ["购买年度套餐"]),
        ("X 的最新版本是什么，需要哪个 Python？", ["X 的最新版本是什么？", "需要哪个 Python？"], []),
    ],
)
def test_a_request_is_cut_into_its_parts(text, parts, actions):
    request = triage(text)
    assert (list(request.parts), list(request.actions)) == (parts, actions)


@pytest.mark.parametrize(
    ("text", "factual"),
    [
        ("Polish locale support in Django?", True),
        ("Give me the hello world command for Sprocket", True),
        ("翻译功能支持哪些语言？", True),
        ("Can you translate this?", False),
        ("Hello", False),
        ("帮我润色一下", False),
    ],
)
def test_a_word_for_writing_may_be_a_topic(text, factual):
    assert triage(text).is_factual is factual


def test_the_language_is_that_of_the_grammar():
    assert triage("docker container restart policy 是啥").chinese
    assert not triage("What is the 超时 setting?").chinese


@given(
    st.lists(
        st.sampled_from(
            ["buy ", "it", "how ", ", ", "and ", "if so ", "? ", "`", "买", "并", "，", "吗", "\n", "x"]
        )
    )
)
def test_no_request_is_lost_or_invented(pieces):
    text = "x " + "".join(pieces)
    request = triage(text)
    assert request.parts or request.actions
    assert all(each.rstrip("?？") in " ".join(text.split()) for each in (*request.parts, *request.actions))
