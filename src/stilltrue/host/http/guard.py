"""Keeps addresses from documents and pages away from the user's own network."""

import contextlib
import socket
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from stilltrue.model.errors import SourceUnavailable

Resolver = Callable[[str], Sequence[str]]
"""The addresses of a host name. It raises `OSError` if there are none."""

_LOCAL_SUFFIXES = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
_NAT64 = ip_network("64:ff9b::/96")


class PrivateAddress(SourceUnavailable):
    def __init__(self, host: str) -> None:
        super().__init__(
            f"{host} is a private or local address, so it was not contacted. "
            "To allow it, add it to `allow_hosts` under [http] in your own settings."
        )


def system_resolver(host: str) -> list[str]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


class Guard:
    def __init__(self, allowed: Sequence[str], resolver: Resolver) -> None:
        self._resolver = resolver
        self._names = [entry.lower() for entry in allowed]
        self._networks = []
        for entry in allowed:
            with contextlib.suppress(ValueError):
                self._networks.append(ip_network(entry, strict=False))

    def addresses(self, host: str, *, trusted: bool) -> Sequence[str]:
        """Where to connect. The name must not be looked up again: the next answer may differ."""
        literal = _literal(host)
        found = [str(literal)] if literal else self._resolver(host)
        if not (trusted or self._allows_name(host) or all(map(self._allows_address, found))):
            raise PrivateAddress(host)
        return found

    def check_for_proxy(self, host: str) -> None:
        """A proxy looks the name up itself, and often only it can."""
        try:
            self.addresses(host, trusted=False)
        except OSError:
            name = host.rstrip(".")
            if ("." not in name or name.endswith(_LOCAL_SUFFIXES)) and not self._allows_name(host):
                raise PrivateAddress(host) from None

    def _allows_name(self, host: str) -> bool:
        return any(fnmatchcase(host.rstrip("."), pattern) for pattern in self._names)

    def _allows_address(self, text: str) -> bool:
        address = _unwrapped(ip_address(text))
        return _is_public(address) or any(address in network for network in self._networks)


def _literal(host: str) -> IPv4Address | IPv6Address | None:
    with contextlib.suppress(ValueError):
        return ip_address(host)
    # The old spellings too, such as 0x7f.1 and 2130706433.
    with contextlib.suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host.rstrip(".")))
    return None


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    """The IPv4 address that an IPv6 one stands for, if any."""
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(int(address) & 0xFFFFFFFF)
    return address.ipv4_mapped or address.sixtofour or address


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    site_local = isinstance(address, IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or site_local)
