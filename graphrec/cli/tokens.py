"""Commands about the tokens that programs and reading apps present in place of a password."""

from typing import TYPE_CHECKING, Any

from graphrec.cli.parsing import USER, argument, command
from graphrec.cli.session import Session
from graphrec.cli.terminal import table, tell
from graphrec.export import jsonable

if TYPE_CHECKING:
    from graphrec.accounts import Tokens


@command(
    argument("name", "what the token is for"),
    USER,
    argument("--scope", "what it opens: api (the default), app or feeds", default="api"),
)
def add(session: Session, name: str, user: str, scope: Any) -> None:
    """Make a token, and print its secret, which cannot be had again."""
    token, secret = _tokens(session).create(user, name, scope)
    session.show({**jsonable(token), "secret": secret}, [secret])
    tell(f"Made the token {token.id}. Keep its secret now: it is not shown again.")


@command(USER)
def listing(session: Session, user: str) -> None:
    """List a user's tokens."""
    found = _tokens(session).list(user)
    rows = ((one.id, one.name, one.scope, one.created.date(), one.used and one.used.date()) for one in found)
    session.show(found, table(["Id", "Name", "Scope", "Made", "Used"], rows), f"{user} has no tokens.")


@command(argument("token", "the token's id"), USER)
def revoke(session: Session, token: str, user: str) -> None:
    """End a token."""
    _tokens(session).revoke(user, token)
    tell(f"Revoked the token {token}.")


def _tokens(session: Session) -> Tokens:
    from graphrec.accounts import Tokens

    return Tokens(session.graph.engine)


COMMANDS = {"add": add, "list": listing, "revoke": revoke}
