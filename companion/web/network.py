"""Opens the listening socket, and finds the addresses at which a phone may reach it."""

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
"""Substrings of the names of adapters that no phone can reach: containers, virtual machines and VPNs."""
_WIRELESS = ("wl", "wi-fi", "wifi", "wireless", "en0")
_HOTSPOTS = ("192.168.137.1", "192.168.2.1")
"""The laptop's address in its own hotspot, on Windows and on macOS. That adapter is named like a virtual one."""
_HOME_NETWORKS = tuple(map(ipaddress.IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


class Adapter(NamedTuple):
    name: str
    address: str
    has_route: bool = False
    """Whether the system has a route to the address. Windows also lists disconnected adapters, which have none."""


def listen(host: str, ports: Iterable[int]) -> socket.socket:
    """Listen on the first of the ports that is available, or else on any free port."""
    try:
        for port in ports:
            try:
                return listen_on(host, port)
            except OSError as error:
                if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                    raise
        return listen_on(host, 0)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "it is no address"
        if getattr(error, "errno", None) == errno.EADDRNOTAVAIL:
            cause = "the laptop does not have that address"
        way_on = "Give --host an address of this laptop, or leave it out."
        raise Unreadable(f"Phones cannot be let in at {cited(host)}: {cause}. {way_on}") from None


def listen_on(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)  # asyncio then sends without delay
    try:
        if sys.platform != "win32":  # there it would let two programs have one port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if host == "::":  # the addresses that are shown are IPv4
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
        listener.bind((host, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def is_everywhere(host: str) -> bool:
    return host in (EVERY_NETWORK, "::")


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def adapters() -> list[Adapter]:
    """Return the laptop's IPv4 addresses as the system lists them, without sending anything."""
    with suppress(OSError):
        found = ifaddr.get_adapters()
        named = [(each.nice_name, ip.ip) for each in found for ip in each.ips if isinstance(ip.ip, str)]
        return [Adapter(name, address, _has_route(address)) for name, address in named]
    return []


def _has_route(address: str) -> bool:
    """Return whether the system has a route to its own `address`. The check, a UDP connect, sends no packet."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        unused.connect((address, USUAL_PORT))
        return bool(unused.getsockname()[0] == address)
    return False


def ranked(found: Iterable[Adapter]) -> list[Adapter]:
    """Sort adapters by how likely each is to be the players' Wi-Fi. Include loopback only if there is no other."""
    reachable = [each for each in found if not is_loopback(each.address)]
    return sorted(reachable, key=_unlikeliness) or [Adapter("", "127.0.0.1")]


def is_unreachable(adapter: Adapter) -> bool:
    """Return whether phones cannot reach `adapter`, because it is loopback, virtual or link-local."""
    address = ipaddress.IPv4Address(adapter.address)
    is_virtual = any(part in adapter.name.lower() for part in _VIRTUAL) and adapter.address not in _HOTSPOTS
    return address.is_loopback or address.is_link_local or is_virtual


def _unlikeliness(adapter: Adapter) -> tuple[int, ...]:
    name, address = adapter.name.lower(), ipaddress.IPv4Address(adapter.address)
    is_hotspot = adapter.address in _HOTSPOTS
    is_wireless = any(part in name for part in _WIRELESS) or is_hotspot
    ranks = (rank for rank, network in enumerate(_HOME_NETWORKS) if address in network)
    return (
        address.is_link_local,
        is_unreachable(adapter),
        not adapter.has_route,
        not is_wireless,
        is_hotspot != adapter.has_route,  # a hotspot comes first if it is on, and last if it is off
        next(ranks, len(_HOME_NETWORKS)),
    )


def in_url(host: str) -> str:
    """Return a host as it is written in a URL, where an IPv6 address needs brackets."""
    return f"[{host}]" if ":" in host else host
