"""This computer's addresses on local networks."""

import ipaddress

import ifaddr


def local_addresses() -> dict[str, str]:
    """Return each private IPv4 address with its adapter's name, the likeliest for Wi-Fi first."""
    found = {
        each.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and _is_local(ipaddress.IPv4Address(each.ip))
    }
    # Home routers use 192.168, while virtual machines and VPNs tend to take the other ranges.
    return dict(sorted(found.items(), key=lambda item: not item[0].startswith("192.168.")))


def _is_local(address: ipaddress.IPv4Address) -> bool:
    return not (address.is_global or address.is_loopback or address.is_link_local)
