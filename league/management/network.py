"""The addresses at which phones in the room might reach this machine."""

import socket
from ipaddress import IPv4Address

import ifaddr


def addresses_in_the_room() -> list[str]:
    """The likeliest first: the one that leads to a router, if there is a router."""
    found = [
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    routed = _routed_address()
    return sorted(usable, key=lambda each: (each != routed, not each.startswith("192.168.")))


def _routed_address() -> str | None:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))  # This only picks a route; nothing is sent.
        except OSError:
            return None
        return str(probe.getsockname()[0])
