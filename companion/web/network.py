"""The socket to listen on, and the addresses at which a phone may find it."""

import errno
import ipaddress
import socket
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import ifaddr

from companion.core.errors import Unreadable
from companion.core.text.user_text import cited

USUAL_PORT = 8711
EVERY_NETWORK = "0.0.0.0"
_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "vmware", "hyper-v", "wsl", "lxc", "lxd", "podman"),
    *("bridge", "tun", "tap", "wg", "wireguard", "tailscale", "zt", "zerotier", "vpn", "ppp", "ipsec"),
)
"""Parts of the names of adapters that lead to no phone: containers, virtual machines and VPNs."""
_WIRELESS = ("wl", "wi-fi", "wifi", "wireless", "en0")
_HOME_NETWORKS = tuple(map(ipaddress.IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


class Adapter(NamedTuple):
    name: str
    address: str


def listen(host: str, ports: Iterable[int]) -> socket.socket:
    """On the first of the ports that can be had, or else on any that is free."""
    try:
        for port in ports:
            with suppress(_Busy):
                return _listen_on(host, port)
        return _listen_on(host, 0)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "it is no address"
        if getattr(error, "errno", None) == errno.EADDRNOTAVAIL:
            cause = "the laptop does not have that address"
        way_on = "Give --host an address of this laptop, or leave it out."
        raise Unreadable(f"Phones cannot be let in at {cited(host)}: {cause}. {way_on}") from None


class _Busy(OSError):
    """Another program has the port, or it is not for users."""


def _listen_on(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)  # asyncio then sends without delay
    try:
        if sys.platform != "win32":  # there it would let two programs have one port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if host == "::":  # the addresses that are shown are IPv4
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            raise _Busy(error.errno, error.strerror) from None
        raise
    return listener


def is_everywhere(host: str) -> bool:
    return host in (EVERY_NETWORK, "::")


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def adapters() -> list[Adapter]:
    """The laptop's IPv4 addresses, as the system lists them. Nothing is sent to find them."""
    with suppress(OSError):
        found = ifaddr.get_adapters()
        return [Adapter(each.nice_name, ip.ip) for each in found for ip in each.ips if isinstance(ip.ip, str)]
    return []


def ranked(found: Iterable[Adapter]) -> list[Adapter]:
    """The likeliest to be the table's Wi-Fi first. Loopback is given only if there is nothing else."""
    reachable = [each for each in found if not is_loopback(each.address)]
    return sorted(reachable, key=_unlikeliness) or [Adapter("", "127.0.0.1")]


def _unlikeliness(adapter: Adapter) -> tuple[bool, bool, bool, int]:
    name, address = adapter.name.lower(), ipaddress.IPv4Address(adapter.address)
    is_virtual = any(part in name for part in _VIRTUAL)
    is_wireless = any(part in name for part in _WIRELESS)
    ranks = (rank for rank, network in enumerate(_HOME_NETWORKS) if address in network)
    return address.is_link_local, is_virtual, not is_wireless, next(ranks, len(_HOME_NETWORKS))


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
