"""Each networked source against a server that gives its documented replies, and its failures."""

import datetime

import pytest

import stilltrue
from stilltrue.sdk import Query, Scope, SourceUnavailable, Subject
from tests.packages.fakes import (
    GIZMO,
    JSON_INDEX,
    NODE,
    Distribution,
    cycle,
    index_routes,
    lifecycle,
    npm_routes,
)
from tests.support.server import Reply, Server

GIZMO_ON_PYPI = Subject(name="gizmo", ecosystem="pypi")
CRATE = "/deps/systems/cargo/packages/gizmo"
RELEASES = "/github/repos/valkey-io/valkey/releases"


def crate_version(number, day, **more):
    return {
        "versionKey": {"system": "CARGO", "name": "gizmo", "version": number},
        "publishedAt": f"{day}T00:00:00Z",
        **more,
    }


def tagged(tag, day="2025-01-01", **more):
    return {
        "tag_name": tag,
        "published_at": f"{day}T00:00:00Z",
        "html_url": f"https://host.example/releases/{tag}",
        **more,
    }


# The subject, the path of its record, a reply with one release, and a reply with none.
SERVICES = {
    "pypi": (
        GIZMO_ON_PYPI,
        "/simple/gizmo/",
        index_routes(Distribution("gizmo", "1.0"))["/simple/gizmo/"],
        Reply({"meta": {"api-version": "1.0"}, "name": "gizmo", "files": []}, headers=JSON_INDEX),
    ),
    "npm": (
        Subject(name="gizmo", ecosystem="npm"),
        "/npm/gizmo",
        Reply({"name": "gizmo", "dist-tags": {"latest": "1.0"}, "versions": {"1.0": {}}}),
        Reply({"name": "gizmo", "time": {"unpublished": {"time": "2020-01-01T00:00:00Z"}}}),
    ),
    "deps-dev": (
        Subject(name="gizmo", ecosystem="cargo"),
        CRATE,
        Reply({"versions": [crate_version("1.0", "2024-01-01")]}),
        Reply({"versions": []}),
    ),
    "github": (Subject(name="valkey"), RELEASES, Reply([tagged("1.0")]), Reply([])),
    "endoflife": (
        Subject(name="node.js"),
        "/eol/products/nodejs",
        lifecycle("Node.js", cycle("1", "2024-01-01", None, ("1.0", "2024-01-01"))),
        lifecycle("Node.js"),
    ),
}
each_service = pytest.mark.parametrize("name", SERVICES)


def values(source, subject, attribute="latest-version", terms=()):
    passages = source.search(Query(attributes=(attribute,), subjects=(subject,), terms=terms))
    assert all(passage.date or passage.version for passage in passages)
    return [passage.fact.value for passage in passages]


@each_service
def test_a_record_is_fetched_once_and_then_comes_from_the_cache(server, source, name):
    subject, path, reply, _ = SERVICES[name]
    server.routes[path] = reply
    assert source(name).probe().ready
    assert values(source(name), subject) == values(source(name), subject) == ["1.0"]
    assert len(server.requests) == 1


@each_service
def test_an_unknown_name_is_no_evidence(server, source, name):
    assert values(source(name), SERVICES[name][0]) == []
    assert [request.path for request in server.requests] == [SERVICES[name][1]]


@each_service
def test_an_empty_record_is_no_evidence(server, source, name):
    subject, path, _, empty = SERVICES[name]
    server.routes[path] = empty
    assert values(source(name), subject) == []


@each_service
def test_throttling_is_waited_out(server, source, name):
    subject, path, reply, _ = SERVICES[name]
    server.routes[path] = [Reply(status=429, headers={"retry-after": "0"}), reply]
    assert values(source(name), subject) == ["1.0"]


@each_service
@pytest.mark.parametrize(
    "failure",
    [
        Reply(status=429, headers={"retry-after": "3600"}),
        Reply(status=401),
        Reply(status=503),
        Reply(delay=2),
        Reply("<h1>Sign in</h1><a href='/login'>here</a>"),
        Reply(b'{"name": "giz', headers={"content-type": "application/json"}),
        Reply({"result": 3, "versions": 3, "files": 3}),
    ],
    ids=["throttled", "refused", "down", "slow", "another-page", "cut-off", "another-shape"],
)
def test_a_failure_is_an_outage_and_is_not_tried_again(server, source, user_config, name, failure):
    if failure.delay:
        user_config(server.settings.replace("retries = 1", "retries = 0\ntimeout = 0.1"))
    subject, path, *_ = SERVICES[name]
    server.routes[path] = failure
    service = source(name)
    with pytest.raises(SourceUnavailable, match=r"127\.0\.0\.1"):
        values(service, subject)
    asked = len(server.requests)
    with pytest.raises(SourceUnavailable):
        values(service, subject)
    assert len(server.requests) == asked


def test_an_outage_is_a_limit_and_no_verdict(server):
    server.routes["/simple/gizmo/"] = Reply(status=503)
    result = stilltrue.check(text="```sh\npip install gizmo\n```", sources=["pypi"], judge="rules")
    assert [claim.verdict for claim in result.claims] == ["undetermined"]
    assert any("503" in limit for limit in result.limits)


@pytest.mark.parametrize("html", [False, True])
def test_the_latest_is_neither_yanked_nor_a_prerelease(server, source, html):
    server.routes |= index_routes(*GIZMO[:4], GIZMO[5], html=html)
    assert values(source("pypi"), GIZMO_ON_PYPI) == ["2.0.0"]


def test_a_projects_status_is_stated(server, source):
    server.routes |= index_routes(GIZMO[0], status={"status": "archived", "reason": "Use doodad."})
    (passage,) = source("pypi").search(Query(attributes=("deprecated",), subjects=(GIZMO_ON_PYPI,)))
    assert passage.text.endswith("as archived: Use doodad.")


def test_metadata_comes_without_the_wheel_where_the_index_offers_that(server, source):
    server.routes |= index_routes(GIZMO[4])
    wheel = server.routes["/simple/gizmo/"].body["files"][0]
    wheel["core-metadata"] = True
    server.routes[f"/files/{wheel['filename']}.metadata"] = Reply(GIZMO[4].metadata.encode())
    assert values(source("pypi"), GIZMO_ON_PYPI, "documentation-url") == [
        "https://gizmo.example/docs/",
        "https://gizmo.example/",
    ]
    assert not [request for request in server.requests if request.path.endswith(".whl")]


def test_the_docs_are_those_of_the_version_named(server, source):
    old = Distribution(
        "gizmo", "1.2.1", docs={"docs/pool.md": "# Pool\n\nThe pool holds 10 sockets by default.\n"}
    )
    server.routes |= index_routes(old, GIZMO[4])

    def best(version):
        subject = Subject(name="gizmo", ecosystem="pypi", version=version)
        found = source("pypi").search(
            Query(text="How many sockets does the pool hold?", subjects=(subject,))
        )[0]
        return found.version, found.text.split()[3], found.location.partition("#")[2]

    assert best("1.2") == ("1.2.1", "10", "gizmo-1.2.1/docs/pool.md")
    assert best(None) == ("2.1.0", "100", "gizmo-2.1.0/docs/pool.md")


def test_a_release_without_docs_is_searched_through_its_option_help(server, source):
    server.routes |= index_routes(Distribution("gizmo", "1.0", code=GIZMO[4].code))
    found = source("pypi").search(Query(text="number of workers", subjects=(GIZMO_ON_PYPI,)))[0]
    assert (found.text, found.headings) == ("How many workers to start.", ("`-j, --jobs`",))


def test_the_docs_of_a_namesake_are_not_searched(server, source):
    docs = {"README.md": "The default port is 1234.\n"}
    server.routes |= index_routes(
        Distribution("valkey", "6.0", docs=docs), Distribution("gizmo", "1.0", docs=docs)
    )
    for subject in (Subject(name="valkey"), Subject(name="valkey", ecosystem="pypi"), Subject(name="gizmo")):
        assert source("pypi").search(Query(text="The default port is 6379.", subjects=(subject,))) == []


def test_a_bare_name_gets_no_documentation_site(server, source):
    server.routes |= index_routes(GIZMO[4])
    assert values(source("pypi"), Subject(name="gizmo"), "documentation-url") == []
    assert server.requests == []


def test_an_archive_that_differs_from_its_hash_is_not_read(server, source):
    server.routes |= index_routes(GIZMO[4])
    server.routes["/files/gizmo-2.1.0.tar.gz"] = server.routes["/files/gizmo-2.1.0-py3-none-any.whl"]
    with pytest.raises(SourceUnavailable, match="hash"):
        source("pypi").search(Query(text="pool", subjects=(GIZMO_ON_PYPI,)))


def test_an_outsize_archive_is_not_downloaded(server, source, monkeypatch):
    monkeypatch.setenv("STILLTRUE_SOURCE__PYPI__MAX_ARCHIVE_MB", "0.0001")
    server.routes |= index_routes(GIZMO[4])
    with pytest.raises(SourceUnavailable, match="max_archive_mb"):
        source("pypi").search(Query(text="pool", subjects=(GIZMO_ON_PYPI,)))
    assert len(server.requests) == 1


def test_an_index_cannot_send_a_download_to_another_private_host(server, source):
    with Server() as other:
        server.routes |= index_routes(GIZMO[4])
        for file in server.routes["/simple/gizmo/"].body["files"]:
            file["url"] = f"{other.url}/{file['filename']}"
        with pytest.raises(SourceUnavailable):
            source("pypi").search(Query(text="pool", subjects=(GIZMO_ON_PYPI,)))
    assert other.requests == []


def test_npm_follows_the_latest_tag_and_reads_the_tarball(server, source):
    versions = {
        "1.0.0": ("2024-01-01", {"license": {"type": "MIT"}, "engines": ["node"], "deprecated": False}),
        "2.0.0": ("2024-06-01", {}),
    }
    server.routes |= npm_routes(
        server, "@acme/widget", versions, "1.0.0", {"README.md": "It retries 3 times.\n"}
    )
    npm, widget = source("npm"), Subject(name="@acme/widget", ecosystem="npm")
    stated = [
        values(npm, widget, each) for each in ("latest-version", "licence", "requires-runtime", "deprecated")
    ]
    assert stated == [["1.0.0"], ["MIT"], [], ["false"]]
    (passage,) = npm.search(Query(text="retries", subjects=(widget,)))
    assert (passage.text, passage.version, passage.date) == (
        "It retries 3 times.",
        "1.0.0",
        datetime.date(2024, 1, 1),
    )


def test_deps_dev_gives_the_default_version_and_its_licence(server, source):
    default = crate_version("1.4.0", "2024-02-01", isDefault=True, licenses=["MIT"])
    server.routes[CRATE] = Reply({"versions": [default, crate_version("2.0.0-beta.1", "2024-03-01")]})
    server.routes[f"{CRATE}/versions/1.4.0"] = Reply(default)
    subject = SERVICES["deps-dev"][0]
    assert [values(source("deps-dev"), subject, each) for each in ("latest-version", "licence")] == [
        ["1.4.0"],
        ["MIT"],
    ]


def test_github_pages_through_releases_and_takes_the_highest(server, source):
    first = [
        tagged("7.2.9"),
        tagged("9.0.0-rc1", prerelease=True),
        tagged("10.0", draft=True),
        tagged("chart-12.0"),
    ]
    second = [tagged("v8.1.0", body="* Added the `lazy` option.")]
    link = {"link": f'<{server.url}{RELEASES}?page=2>; rel="next"'}
    server.routes[RELEASES] = lambda request: (
        Reply(second) if "page" in request.params else Reply(first, headers=link)
    )
    github, valkey = source("github"), Subject(name="valkey")
    assert values(github, valkey) == ["8.1.0"]
    (note,) = github.search(Query(text="lazy option", subjects=(valkey,)))
    assert (note.tier, note.version, note.headings) == (3, "8.1.0", ("valkey 8.1.0",))


def test_github_knows_a_repository_that_the_text_cites(server, source):
    server.routes["/github/repos/acme/gizmo/releases"] = Reply([tagged("gizmo-v3.1")])
    github = source("github")
    github.prepare(Scope(urls=("https://github.com/acme/gizmo/issues/4",)))
    assert values(github, Subject(name="gizmo")) == ["3.1"]


def test_a_github_token_goes_to_another_address_only_if_the_user_says_so(server, source, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "secret")
    values(source("github"), Subject(name="valkey"))
    monkeypatch.setenv("STILLTRUE_SOURCE__GITHUB__TOKEN_ENV", "GITHUB_TOKEN")
    values(source("github"), Subject(name="valkey"))
    assert [request.headers.get("authorization") for request in server.requests] == [None, "Bearer secret"]


def test_endoflife_follows_a_rename_and_goes_by_dates(server, source):
    server.routes["/eol/products/nodejs"] = Reply(status=301, headers={"location": "/eol/products/node"})
    server.routes["/eol/products/node"] = NODE
    node = Subject(name="node.js", version="18.20")
    assert values(source("endoflife"), node, "supported") == ["false"]
    assert values(source("endoflife"), node, "supported", terms=("2025-04-29",)) == ["true"]
    assert values(source("endoflife", today="2024-05-01"), node) == ["22"]


def test_endoflife_does_not_take_a_product_for_a_package_of_its_name(server, source):
    server.routes["/eol/products/gizmo"] = lifecycle(
        "Gizmo", cycle("2", "2020-01-01", "2021-01-01", ("2.1", "2020-06-01"))
    )
    assert values(source("endoflife"), GIZMO_ON_PYPI.model_copy(update={"version": "2"}), "supported") == []
