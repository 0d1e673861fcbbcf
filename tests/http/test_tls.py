import shutil
import ssl
import subprocess

import pytest

from stilltrue.sdk import SourceUnavailable
from tests.support.server import Reply, Server


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_a_connection_to_a_checked_address_still_verifies_the_name(client, tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=site.test"
    subprocess.run([*make.split(), "-addext", "subjectAltName=DNS:site.test"], cwd=tmp_path, check=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    server = Server({"/": Reply("one")})
    server._http.socket = tls.wrap_socket(server._http.socket, server_side=True)
    port = server.url.rpartition(":")[2]
    with server:
        http = client(resolver=lambda _: ["127.0.0.1"], ca_bundle=tmp_path / "cert.pem")
        assert http.get(f"https://site.test:{port}/", trusted=True).content == b"one"
        with pytest.raises(SourceUnavailable, match="mismatch"):
            http.get(f"https://other.test:{port}/", trusted=True)
        with pytest.raises(SourceUnavailable, match="ca_bundle"):
            client(resolver=lambda _: ["127.0.0.1"]).get(f"https://site.test:{port}/new", trusted=True)
