"""This machine's addresses, read from its interfaces. Nothing here sends a packet."""

import errno
import socket
from ipaddress import IPv4Address

import ifaddr
from django.core.management import CommandError

EVERY_INTERFACE = {"0.0.0.0", "::"}
VIRTUAL_ADAPTERS = ("br-", "bridge", "docker", "tailscale", "tun", "utun", "v", "wg", "zt")


def lan_addresses() -> list[str]:
    """IPv4 addresses that a phone might reach, the likeliest first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS)
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)):
            if not address.is_loopback and not address.is_link_local:
                at_home = str(address).startswith("192.168.")
                found.append((virtual, not at_home, not address.is_private, str(address)))
    return [address for *_, address in sorted(found)]


def names_for(host: str) -> list[str]:
    """What a browser may call a server that listens on `host`."""
    if host not in EVERY_INTERFACE:
        return [in_url(host)]
    machine = socket.gethostname().lower().removesuffix(".local")
    return [*lan_addresses(), machine, f"{machine}.local"]


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
            backlog=2048,
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is in use. Choose another with --port.") from None
        raise CommandError(f"Cannot listen on {in_url(host)}:{port}: {error.strerror}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
