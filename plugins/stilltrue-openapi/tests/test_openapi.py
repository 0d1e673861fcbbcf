import json
from pathlib import Path

import pytest
import stilltrue_openapi as plugin
from ruamel.yaml import YAML

from stilltrue.sdk import Query
from stilltrue.testing import CategoryContract, FakeHttp, SourceContract, check_claim, check_text

PETS = Path(__file__).with_name("pets.yaml")
SETTINGS = {"source": {"openapi": {"files": [str(PETS)]}}}


class TestSource(SourceContract):
    plugin = plugin
    settings = SETTINGS
    query = Query(text="GET /pets lists the pets")


class TestCategory(CategoryContract):
    plugin = plugin
    settings = SETTINGS
    claims = ("Call `GET /pets`.", "```http\nDELETE /pets/7\n```\n")


@pytest.mark.parametrize(
    ("sentence", "verdict", "new"),
    [
        ("The `limit` parameter of `GET /pets` defaults to 20.", "accurate", None),
        ("The `limit` parameter of `GET /v2/pets` defaults to 100.", "wrong", "20"),
        ("On `GET /pets`, `limit` can be at most 500.", "wrong", "100"),
        ("On `GET /pets`, `order` defaults to `age`.", "wrong", "name"),
        ("On `GET /pets`, `owner` is optional.", "wrong", "required"),
        ("On `GET /pets`, `limit` is optional.", "accurate", None),
        ("`GET /pets` 的 `limit` 参数默认为 50。", "wrong", "20"),
        ("`POST /pets` returns 200.", "wrong", "201"),
        ("`DELETE /pets/7` returns 204.", "accurate", None),
        ("Call `PUT /pets/{petId}`.", "wrong", "DELETE"),
        ("`POST /pets` returns 429.", "undetermined", None),
        ("`GET /pets` sorts the pets by their weight.", "undetermined", None),
        ("After `POST /pets`, fetching the new pet returns 200.", "undetermined", None),
        ("`GET /pets` takes `limit`, and the client timeout defaults to 30 seconds.", "undetermined", None),
        ("There is no `PUT /pets`.", "undetermined", None),
        ("Call `GET /toys`.", "undetermined", None),
    ],
)
def test_claims(sentence, verdict, new):
    claim = check_claim(sentence, plugin, settings=SETTINGS)
    assert (claim.verdict, claim.edit and claim.edit.new) == (verdict, new)


def test_a_quote_is_the_files_own_line():
    claim = check_claim("On `GET /pets`, `limit` defaults to 5.", plugin, evidence=[PETS])
    evidence = claim.evidence[0]
    assert PETS.read_text().splitlines()[evidence.line - 1].strip() == evidence.quote == "default: 20"
    assert (evidence.version, claim.applied) == ("2.4.0", True)


def test_json_from_a_url():
    url = "https://api.example.com/openapi.json"
    http = FakeHttp({url: json.dumps(YAML().load(PETS))})
    settings = {"source": {"openapi": {"urls": [url]}}}
    claim = check_claim("On `GET /pets`, `limit` defaults to 5.", plugin, settings=settings, http=http)
    assert (claim.evidence[0].location, claim.evidence[0].quote) == (url, '"default": 20')


@pytest.mark.parametrize("content", ["paths: [", "title: no API", ""])
def test_a_bad_document_is_a_limit(tmp_path, content):
    (path := tmp_path / "api.yaml").write_text(content)
    result = check_text("Call `GET /pets`.", plugin, settings={"source": {"openapi": {"files": [str(path)]}}})
    assert "api.yaml" in result.limits[0]
    assert result.claims[0].verdict == "undetermined"
