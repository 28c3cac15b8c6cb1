"""Where phones in the room might reach this machine, and what is listening there."""

import socket
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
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


def is_beermat(host_and_port: str) -> bool:
    """Whether what listens there answers as Beermat's health check does."""
    with suppress(OSError, HTTPException), closing(HTTPConnection(host_and_port, timeout=2)) as to:
        to.request("GET", "/healthz")
        return b'"database": ' in to.getresponse().read(200)
    return False
