"""Commands about who may log in, and the tokens that programs present in place of a password."""

import sys
from typing import TYPE_CHECKING, Any

from graphrec.cli import console
from graphrec.cli.console import table, tell
from graphrec.cli.context import Context
from graphrec.cli.parsing import COMMANDS, USER, argument
from graphrec.errors import InputError
from graphrec.export import jsonable

if TYPE_CHECKING:
    from graphrec.accounts import Accounts, Tokens

NAME = argument("name", "the user's name")

user = COMMANDS.add("user", "Manage accounts, and export, import or delete a user's profile.")
tokens = COMMANDS.add("token", "Make and revoke tokens for programs and apps.", USER)


@user.command(NAME, argument("--admin", "make the user an administrator", action="store_true"))
def add(ctx: Context, name: str, admin: bool) -> None:
    """Add an account. The password is asked for, or read from standard input."""
    account = _accounts(ctx).create(name, _new_password(), admin)
    ctx.show(account, [f"Added the {'administrator' if account.admin else 'account'} {account.name}."])


@user.command(NAME)
def password(ctx: Context, name: str) -> None:
    """Set a new password, which ends the user's sessions and revokes their tokens."""
    _accounts(ctx).set_password(name, _new_password())
    tell(f"Changed the password of {name}. Their sessions are ended, and their tokens revoked.")


user.add("remove", "Delete a user, with their interests and history.", NAME).calls(
    lambda ctx: _accounts(ctx).remove, "Removed {name}."
)


@user.command(name="list")
def listing(ctx: Context) -> None:
    """List the accounts."""
    accounts = _accounts(ctx).list()
    rows = ((account.name, "administrator" if account.admin else "reader") for account in accounts)
    ctx.show(accounts, table(["Name", "Role"], rows), "There are no accounts. 'user add' makes one.")


def _accounts(ctx: Context) -> Accounts:
    from graphrec.accounts import Accounts

    return Accounts(ctx.graph.engine)


def _new_password() -> str:
    """Never an argument, which the process list and the shell's history would show."""
    from getpass import getpass

    if not sys.stdin.isatty():
        return console.read().rstrip("\r\n")
    try:
        chosen, repeated = getpass("Password: "), getpass("Once more: ")
    except EOFError:
        raise InputError("No password was typed, so nothing has changed.") from None
    if chosen != repeated:
        raise InputError("The two passwords differ. Try again.")
    return chosen


@tokens.command(
    argument("name", "what the token is for"),
    argument("--scope", "what it opens: api (the default), app or feeds", default="api"),
    name="add",
)
def add_token(ctx: Context, name: str, scope: Any) -> None:
    """Make a token, and print its secret, which cannot be had again."""
    token, secret = _tokens(ctx).create(str(ctx.name), name, scope)
    ctx.show({**jsonable(token), "secret": secret}, [secret])
    tell(f"Made the token {token.id}. Keep its secret now: it is not shown again.")


@tokens.command(name="list")
def list_tokens(ctx: Context) -> None:
    """List a user's tokens."""
    found = _tokens(ctx).list(str(ctx.name))
    rows = ((one.id, one.name, one.scope, one.created.date(), one.used and one.used.date()) for one in found)
    ctx.show(found, table(["Id", "Name", "Scope", "Made", "Used"], rows), f"{ctx.name} has no tokens.")


@tokens.command(argument("token", "the token's id"))
def revoke(ctx: Context, token: str) -> None:
    """End a token."""
    _tokens(ctx).revoke(str(ctx.name), token)
    tell(f"Revoked the token {token}.")


def _tokens(ctx: Context) -> Tokens:
    from graphrec.accounts import Tokens

    return Tokens(ctx.graph.engine)
