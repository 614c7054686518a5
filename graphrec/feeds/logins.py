"""Feeds' logins. They are encrypted with a key that lives in the home, so a copy of the graph gives none away."""

import re
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from graphrec.errors import InputError
from graphrec.runtime.keys import key_in
from graphrec.sources.addresses import without_credentials
from graphrec.store.rows import digest

if TYPE_CHECKING:
    from cryptography.fernet import Fernet


# A parameter such as `token` or `api_key`, a folder such as `/private/`, or a long run of letters and digits.
_SECRET = re.compile(
    r"[?&;][\w.-]*(?:token|key|secret|auth|pass(?:word|wd)?|pwd?|sig(?:nature)?|hash|code|session|jwt)(?:[_-]\w+)?="
    r"|[/_.-](?:private|secret|token)[/_.=-]"
    r"|(?<![a-z0-9])(?=[a-z]*[0-9])(?=[0-9]*[a-z])[a-z0-9]{25}",
    re.IGNORECASE,
)


def holds_secret(address: str) -> bool:
    """Whether an address has a login, or looks as if it were meant for one person alone."""
    path = re.sub(r"^[^/]*//[^/?#]*", "", address)
    return without_credentials(address) != address or bool(_SECRET.search(path[:2000]))


def feed_key(address: str, typed: str = "", owner: str | None = None) -> str:
    """What the feed at an address is stored under.

    Two logins may see different entries at one address, so each user's login makes a feed of its own. The fragment that
    tells them apart cannot be forged, since any that comes with an address is dropped.
    """
    key = re.sub(r"^\w+://", lambda scheme: scheme[0].lower(), without_credentials(address).partition("#")[0])
    if without_credentials(typed) == typed:
        return key
    name = typed.partition("//")[2].partition(":")[0].partition("@")[0]
    return f"{key}#login-{digest(owner, name)}"


class Logins:
    def __init__(self, home: Path) -> None:
        self._path = home / "feeds.key"

    def seal(self, typed: str) -> str | None:
        """The address, encrypted, if it holds a login."""
        return None if without_credentials(typed) == typed else self.encrypt(typed)

    def encrypt(self, secret: str) -> str:
        return self._cipher.encrypt(secret.encode()).decode()

    def unseal(self, sealed: str | None) -> str:
        if not sealed:
            return ""
        from cryptography.fernet import InvalidToken

        try:
            return self._cipher.decrypt(sealed).decode()
        except InvalidToken:
            raise InputError("Its login was stored with another feeds.key; subscribe with the login again") from None

    @cached_property
    def _cipher(self) -> Fernet:
        from cryptography.fernet import Fernet

        try:
            return Fernet(key_in(self._path))
        except (OSError, ValueError) as error:
            raise InputError(f"The key {self._path.name} in the home cannot be used; restore or delete it") from error
