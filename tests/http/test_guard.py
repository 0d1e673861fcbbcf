"""No test here opens a connection: the resolver and the transport are both injected."""

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from stilltrue.host.http.guard import Guard
from stilltrue.sdk import SourceUnavailable

PUBLIC, OTHER_PUBLIC = "93.184.216.34", "93.184.216.35"
NAMES = {
    "site.test": [PUBLIC],
    "other.test": [OTHER_PUBLIC],
    "wiki.corp": ["10.1.2.3"],
    "mixed.test": [PUBLIC, "192.168.0.2"],
    "localhost": ["127.0.0.1"],
}


def resolve(host):
    if host not in NAMES:
        raise OSError("Name or service not known")
    return NAMES[host]


@pytest.fixture
def guarded(client, monkeypatch):
    """A client whose requests end in `sent`. `?to=URL` answers with a redirect."""
    monkeypatch.setattr("urllib.request.getproxies", dict)

    def make(resolver=resolve, **settings):
        def answer(request):
            sent.append(request)
            target = request.url.params.get("to")
            status = int(request.url.params.get("status", 302))
            return httpx.Response(status, headers={"location": target}) if target else httpx.Response(200)

        sent = []
        http = client(resolver=resolver, transport=httpx.MockTransport(answer), **settings)
        http.sent = sent
        return http

    return make


PRIVATE = [
    "127.0.0.1",
    "localhost",
    "10.0.0.1",
    "172.16.0.1",
    "192.168.1.1",
    "169.254.7.7",
    "100.64.0.1",
    "0.0.0.0",
    "224.0.0.1",
    "2130706433",
    "0x7f.1",
    "127.1",
    "[::1]",
    "[::]",
    "[fe80::1]",
    "[fd00::1]",
    "[fec0::1]",
    "[::ffff:10.0.0.1]",
    "[64:ff9b::a00:1]",
    "[2002:a00:1::]",
    "wiki.corp",
    "mixed.test",
    "site.test@wiki.corp",
]


@pytest.mark.parametrize("host", PRIVATE)
def test_a_private_address_is_refused_directly_and_after_a_redirect(guarded, host):
    http = guarded()
    with pytest.raises(SourceUnavailable, match="allow_hosts"):
        http.get(f"http://{host}/")
    assert (http.sent, http.heard["contact"]) == ([], [])
    with pytest.raises(SourceUnavailable, match="allow_hosts"):
        http.get("http://site.test/", params={"to": f"http://{host}/"})
    assert [request.url.host for request in http.sent] == [PUBLIC]


@given(st.ip_addresses())
def test_only_global_addresses_pass(address):
    try:
        Guard((), resolve).addresses(str(address), trusted=False)
    except SourceUnavailable:
        return
    assert not (address.is_loopback or address.is_link_local or address.is_multicast)
    assert address.version == 6 or address.is_global


def test_the_connection_goes_to_the_address_that_was_checked(guarded):
    answers = iter([[PUBLIC], ["10.0.0.1"]])
    http = guarded(resolver=lambda _: next(answers))
    reply = http.get("https://site.test:8443/a")
    (request,) = http.sent
    assert (request.url.host, request.headers["host"]) == (PUBLIC, "site.test:8443")
    assert request.extensions["sni_hostname"] == "site.test"
    assert reply.url == "https://site.test:8443/a"
    with pytest.raises(SourceUnavailable, match="private"):
        http.get("https://site.test:8443/b")


@pytest.mark.parametrize("entry", ["wiki.corp", "WIKI.corp", "*.corp", "10.1.0.0/16", "10.1.2.3"])
def test_the_user_can_allow_a_host(guarded, entry):
    http = guarded(allow_hosts=(entry,))
    assert http.get("http://wiki.corp/").status == 200
    with pytest.raises(SourceUnavailable, match="private"):
        http.get("http://10.2.0.1/")


def test_trust_ends_at_the_origin(guarded):
    http = guarded()
    assert http.get("http://wiki.corp/", params={"to": "/next"}, trusted=True).url == "http://wiki.corp/next"
    for target in ("http://10.0.0.1/", "http://wiki.corp:81/"):
        with pytest.raises(SourceUnavailable, match="private"):
            http.get("http://wiki.corp/", params={"to": target}, trusted=True)


def test_a_link_is_not_served_what_a_trusted_request_cached(guarded):
    http = guarded()
    http.get("http://wiki.corp/", trusted=True)
    with pytest.raises(SourceUnavailable, match="private"):
        http.get("http://wiki.corp/")


@pytest.mark.parametrize(
    ("start", "target", "kept"),
    [
        ("https://site.test/", "https://site.test/b", True),
        ("http://site.test/", "https://site.test/b", True),
        ("https://site.test/", "http://site.test/b", False),
        ("https://site.test/", "https://other.test/b", False),
    ],
)
def test_credentials_stay_with_their_origin(guarded, start, target, kept):
    http = guarded()
    http.get(start, params={"to": target}, headers={"Authorization": "k", "X-Own": "k", "Accept": "text/x"})
    headers = http.sent[-1].headers
    assert ("authorization" in headers, "x-own" in headers, headers["accept"]) == (kept, kept, "text/x")


def test_a_body_is_not_passed_on_to_another_host(guarded):
    http = guarded()
    with pytest.raises(SourceUnavailable, match="not passed on"):
        http.post("https://site.test/?status=307&to=https://other.test/", json="a draft")
    assert len(http.sent) == 1


@pytest.mark.parametrize(
    "url",
    [
        "file:///etc/hosts",
        "ftp://site.test/",
        "http://",
        "http://[",
        "http://a:b/",
        "",
        "http://a\0b/",
        "//x",
    ],
)
def test_only_web_addresses_are_fetched(guarded, url):
    http = guarded()
    with pytest.raises(SourceUnavailable):
        http.get(url)
    assert http.sent == []


def test_behind_a_proxy_names_are_still_checked(guarded, monkeypatch):
    monkeypatch.setattr("urllib.request.proxy_bypass", lambda _: False)
    http = guarded(proxy="http://proxy.test:3128")
    for host in ("wiki.corp", "10.0.0.1", "intranet", "printer.local"):
        with pytest.raises(SourceUnavailable, match="private"):
            http.get(f"http://{host}/")
    http.get("http://only-the-proxy-knows.test/")
    assert [request.url.host for request in http.sent] == ["only-the-proxy-knows.test"]
