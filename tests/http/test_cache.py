from concurrent.futures import ThreadPoolExecutor

import pytest

from stilltrue.sdk import SourceUnavailable
from tests.support.server import Reply


def entries(tmp_path):
    return list((tmp_path / "cache" / "replies").iterdir())


def test_a_second_run_fetches_nothing_fresh(client, server):
    server.routes["/a"] = Reply("one")
    first, second = client(), client()
    for http in (first, second):
        assert http.get(f"{server.url}/a", trusted=True).content == b"one"
        assert http.get(f"{server.url}/gone", trusted=True).status == 404
    assert len(server.requests) == 2
    assert (first.heard["contact"], second.heard["contact"]) == (["127.0.0.1"], [])


def test_an_expired_copy_is_revalidated(client, server):
    modified = "Mon, 01 Jun 2026 00:00:00 GMT"
    server.routes["/a"] = [
        Reply("one", headers={"ETag": '"1"', "Last-Modified": modified}),
        Reply(status=304),
    ]
    before = client().get(f"{server.url}/a", trusted=True)
    after = client().get(f"{server.url}/a", trusted=True, max_age=0)
    assert (after.status, after.content) == (200, b"one")
    assert after.fetched_at > before.fetched_at
    assert server.requests[1].headers["if-none-match"] == '"1"'
    assert server.requests[1].headers["if-modified-since"] == modified
    assert client().get(f"{server.url}/a", trusted=True).fetched_at == after.fetched_at


def test_offline_uses_the_cache_and_says_its_age(client, server):
    server.routes["/a"] = Reply("one")
    client().get(f"{server.url}/a", trusted=True)
    http = client(offline=True)
    assert http.get(f"{server.url}/a", trusted=True).content == b"one"
    assert "ago" in http.heard["note"][0]
    assert not http.heard["limit"]
    assert http.get(f"{server.url}/a", trusted=True, max_age=0).content == b"one"
    assert "expired copy" in http.heard["limit"][0]
    with pytest.raises(SourceUnavailable, match="offline"):
        http.get(f"{server.url}/b", trusted=True)
    with pytest.raises(SourceUnavailable, match="offline"):
        http.post(f"{server.url}/b", json={}, trusted=True)
    assert len(server.requests) == 1
    assert not http.heard["contact"]


def test_an_expired_copy_stands_in_for_a_failing_server(client, server):
    server.routes["/a"] = [Reply("one"), Reply(status=503)]
    client().get(f"{server.url}/a", trusted=True)
    http = client()
    assert http.get(f"{server.url}/a", trusted=True, max_age=0).content == b"one"
    assert "HTTP 503" in http.heard["limit"][0]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-1], lambda data: data.replace(b"http 1", b"http 9"), bytes.swapcase],
)
def test_a_damaged_entry_is_fetched_again(client, server, tmp_path, damage):
    server.routes["/a"] = Reply("one")
    client().get(f"{server.url}/a", trusted=True)
    (entry,) = entries(tmp_path)
    entry.write_bytes(damage(entry.read_bytes()))
    assert client().get(f"{server.url}/a", trusted=True).content == b"one"
    assert len(server.requests) == 2


def test_a_full_disk_costs_only_the_copy(client, server, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    server.routes["/a"] = Reply("one")
    assert client().get(f"{server.url}/a", trusted=True).content == b"one"
    assert entries(tmp_path) == []


def test_identical_requests_at_once_go_out_once(client, server):
    server.routes["/a"] = Reply("one", delay=0.3)
    http = client(cache_bytes=0)
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: http.get(f"{server.url}/a", trusted=True), range(6)))
    assert {reply.content for reply in replies} == {b"one"}
    assert len(server.requests) == 1


def test_clients_that_share_a_folder_never_read_half_an_entry(client, server):
    server.routes["/a"] = lambda _: Reply(bytes([len(server.requests) % 256]) * 100_000)
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(
            lambda turn: client().get(f"{server.url}/a", trusted=True, max_age=turn % 2 * 60), range(20)
        )
        assert all(reply.content == reply.content[:1] * 100_000 for reply in replies)


def test_a_post_is_cached_only_when_asked_and_by_its_body(client, server):
    server.routes["/a"] = lambda request: Reply(request.json())
    http = client()
    for body, max_age in [(1, None), (1, None), (2, 60), (2, 60), (3, 60)]:
        assert http.post(f"{server.url}/a", json=body, max_age=max_age, trusted=True).json() == body
    assert len(server.requests) == 4


def test_the_cache_is_pruned_to_its_size(client, server, tmp_path):
    server.routes["/a"] = Reply("x" * 4000)
    http = client(cache_bytes=10_000)
    for number in range(5):
        http.get(f"{server.url}/a", params={"n": str(number)}, trusted=True)
    http.close()
    assert len(entries(tmp_path)) == 2
