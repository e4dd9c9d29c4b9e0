"""Adapters are made up, and a bind that is to fail is a mock."""

import errno
import socket
from types import SimpleNamespace

import ifaddr
import pytest

from companion.core.errors import Unreadable
from companion.web import network
from companion.web.network import Adapter

LAPTOPS = {
    "linux": {"lo": "127.0.0.1", "docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wlp3s0": "10.0.0.7"},
    "cable and wi-fi": {"eth0": "192.168.0.2", "wlan0": "192.168.1.2"},
    "cable": {"tailscale0": "100.64.0.3", "wg0": "192.168.9.2", "br-5e1f": "172.18.0.1", "enp2s0": "10.1.1.4"},
    "mac": {"utun3": "10.8.0.2", "bridge100": "192.168.64.1", "en5": "169.254.3.3", "en0": "172.20.10.2"},
    "windows": {
        "Hyper-V Virtual Ethernet Adapter": "172.28.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "Microsoft Wi-Fi Direct Virtual Adapter": "192.168.137.1",
        "TAP-Windows Adapter V9": "10.8.0.6",
        "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.178.31",
    },
    "wi-fi that is off": {"Intel(R) Wireless-AC 9560": "169.254.8.8", "Realtek PCIe GbE": "192.168.0.5"},
}
"""The one that a phone can reach is the last."""


@pytest.mark.parametrize("laptop", LAPTOPS)
def test_the_tables_network_comes_first_and_the_others_stay_on_offer(laptop):
    found = [Adapter(*each) for each in LAPTOPS[laptop].items()]
    ranked = network.ranked(found)
    assert ranked[0] == found[-1]
    assert sorted(ranked) == sorted(each for each in found if each.name != "lo")


def test_with_no_network_there_is_loopback():
    assert network.ranked([]) == network.ranked([Adapter("lo", "127.0.0.1")]) == [Adapter("", "127.0.0.1")]


def test_only_ipv4_addresses_are_listed(monkeypatch):
    ips = [SimpleNamespace(ip=("fe80::1", 0, 2)), SimpleNamespace(ip="192.168.1.2")]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(nice_name="wlan0", ips=ips)])
    monkeypatch.setattr(socket.socket, "connect", lambda unused, address: None)
    monkeypatch.setattr(socket.socket, "getsockname", lambda unused: ("192.168.1.2", 0))
    assert network.adapters() == [Adapter("wlan0", "192.168.1.2", has_route=True)]
    monkeypatch.setattr(socket.socket, "getsockname", lambda unused: ("10.0.0.5", 0))
    assert network.adapters() == [Adapter("wlan0", "192.168.1.2", has_route=False)]


WI_FI = Adapter("Intel(R) Wi-Fi 6 AX201", "192.168.178.31")
CABLE = Adapter("Realtek PCIe GbE", "10.1.1.4")
HOTSPOT = Adapter("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1")
VPN = Adapter("TAP-Windows Adapter V9", "10.8.0.6")


@pytest.mark.parametrize(
    ("connected", "first"),
    [([CABLE], CABLE), ([CABLE, HOTSPOT], HOTSPOT), ([WI_FI, HOTSPOT], HOTSPOT), ([WI_FI, CABLE, VPN], WI_FI)],
)
def test_a_dead_adapter_is_passed_over_and_the_laptops_own_hotspot_is_not(connected, first):
    found = [each._replace(has_route=each in connected) for each in (VPN, WI_FI, CABLE, HOTSPOT)]
    assert network.ranked(found)[0].address == first.address


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (OSError(errno.EADDRNOTAVAIL, "Cannot assign"), "the laptop does not have that address"),
        (socket.gaierror(socket.EAI_NONAME, "Name or service not known"), "Name or service not known"),
        (PermissionError(errno.EACCES, "Permission denied"), "Permission denied"),
    ],
)
def test_a_host_that_cannot_be_had_is_named_with_the_cause(monkeypatch, error, cause):
    def bind(listener, address):
        raise error

    monkeypatch.setattr(socket.socket, "bind", bind)
    with pytest.raises(Unreadable, match=f"at 'attic.test': {cause}. Give --host"):
        network.listen("attic.test", [8711])
