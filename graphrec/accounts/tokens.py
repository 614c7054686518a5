"""Revocable tokens, which are stored only as hashes. Each is for the API, reading apps or Atom feeds."""

import hmac
import secrets
from dataclasses import replace
from hashlib import sha256
from typing import get_args

from graphrec import checks
from graphrec.engine import Engine
from graphrec.errors import InputError, NotFoundError
from graphrec.store import accounts, tokens
from graphrec.store.accounts import Account
from graphrec.store.tokens import Scope, Token

MAX_TOKENS = 100
SECRET_BYTES = 20


class Tokens:
    def __init__(self, engine: Engine) -> None:
        self._database = engine.database

    def create(self, user: str, name: str, scope: Scope = "api") -> tuple[Token, str]:
        """A token for `feeds`, a reading `app` or the `api`, and its secret, which cannot be had again."""
        if not (found := accounts.get(self._database, checks.user_name(user))):
            raise NotFoundError(f"There is no account called {user!r}. Add it first.")
        seed = secrets.token_hex(SECRET_BYTES)
        token = self.create_once(found[0], name, scope, seed)
        return token, secret_of(token, seed)

    def create_once(self, account: Account, name: str, scope: Scope, seed: str) -> Token:
        """A token whose secret follows from a secret seed. The same seed gives the same token, until it is revoked."""
        name = checks.short_text(name, "A token's name", 100)
        if scope not in get_args(Scope):
            raise InputError(f"A token is for one of {', '.join(get_args(Scope))}, not {repr(scope)[:60]}.")
        if len(self.list(account.name)) >= MAX_TOKENS:
            raise InputError(f"A user can have {MAX_TOKENS} tokens. Revoke one first.")
        token = Token(secrets.token_hex(8), name, scope, checks.instant(None))
        if not (made := tokens.add(self._database, account, token, hashed(secret_of(token, seed)), hashed(seed))):
            raise NotFoundError(f"The account {account.name!r} has just changed its password, or gone. Try again.")
        return replace(token, id=made)

    def revoke(self, user: str, token_id: str) -> None:
        if not tokens.revoke(self._database, checks.user_name(user), token_id):
            raise NotFoundError(f"{user} has no token with the id {token_id[:60]!r}. It may be revoked already.")

    def list(self, user: str) -> list[Token]:
        return tokens.listed(self._database, checks.user_name(user))

    def verify(self, secret: str, scope: Scope) -> Account | None:
        """The account that has this token, if it is for this scope."""
        return tokens.holder(self._database, hashed(secret), scope)


def secret_of(token: Token, seed: str) -> str:
    """Each token's id is random, so a seed that is used again does not bring a revoked secret back."""
    return hmac.digest(seed.encode(), token.id.encode(), "sha256")[:SECRET_BYTES].hex()


def hashed(secret: str) -> str:
    """A random secret of this length cannot be guessed, so a quick hash without salt will do."""
    return sha256(secret.encode(errors="replace")).hexdigest()
