"""Where the game runs: on a server, or as the static site."""

import ipaddress
import socket
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from paperrace.game.runtime.limits import Limits

Reach = Literal["computer", "network", "world"]


@dataclass(frozen=True)
class StaticEdition:
    """There is no server: the game runs in the browser, from a static site."""

    version: str
    source: str = ""
    """The address of the project, where it says how to install the server."""
    stock: dict[str, Any] = field(default_factory=dict)
    """What the build has made for the first page, in each language that has been fetched."""


@dataclass(frozen=True)
class Settings:
    folder: Path
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    limits: Limits = field(default_factory=Limits)
    static: StaticEdition | None = None

    @property
    def is_open(self) -> bool:
        return reach_of(self.host) != "computer" or ipaddress.ip_address(self.host).is_unspecified

    @property
    def local_url(self) -> str:
        return self._url(
            "127.0.0.1" if self.host == "0.0.0.0" else "::1" if self.host == "::" else self.host
        )

    @cached_property
    def shared_url(self) -> str | None:
        """The address for other devices, if they can reach the server at all."""
        if self.public_url or not self.is_open:
            return self.public_url
        host = _network_address(self.host) if self.host in ("0.0.0.0", "::") else self.host
        return self._url(host) if host else None

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def reach_of(host: str) -> Reach:
    """From how far away a host name or address works."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        if host == "localhost" or host.endswith(".localhost"):
            return "computer"
        return (
            "network"
            if "." not in host or host.endswith((".local", ".lan", ".home.arpa"))
            else "world"
        )
    if address.is_loopback or address.is_unspecified:
        return "computer"
    return "world" if address.is_global else "network"


def _network_address(wildcard: str) -> str | None:
    """The address that the default route uses. Connecting a UDP socket sends nothing."""
    family, example = (
        (socket.AF_INET6, "2001:db8::1") if ":" in wildcard else (socket.AF_INET, "198.51.100.1")
    )
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((example, 9))
            return str(probe.getsockname()[0])
    except OSError:
        pass
    try:
        own = [str(each[4][0]) for each in socket.getaddrinfo(socket.gethostname(), None, family)]
    except OSError:
        return None
    return next((address for address in own if reach_of(address) != "computer"), None)
