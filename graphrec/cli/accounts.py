"""Commands about who may log in."""

import sys
from getpass import getpass
from typing import TYPE_CHECKING

from graphrec.cli import terminal
from graphrec.cli.parsing import argument, command
from graphrec.cli.session import Session
from graphrec.errors import InputError

if TYPE_CHECKING:
    from graphrec.accounts import Accounts

NAME = argument("name", "the user's name")


@command(NAME, argument("--admin", "make the user an administrator", action="store_true"))
def add(session: Session, name: str, admin: bool) -> None:
    """Add an account. The password is asked for, or read from standard input."""
    account = _accounts(session).create(name, _new_password(), admin)
    session.show(account, [f"Added the {'administrator' if account.admin else 'account'} {account.name}."])


@command(NAME)
def password(session: Session, name: str) -> None:
    """Set a new password, which ends the user's sessions and revokes their tokens."""
    _accounts(session).set_password(name, _new_password())
    terminal.tell(f"Changed the password of {name}. Their sessions are ended, and their tokens revoked.")


@command(NAME)
def remove(session: Session, name: str) -> None:
    """Delete a user, with their interests and history."""
    _accounts(session).remove(name)
    terminal.tell(f"Removed {name}.")


@command()
def listing(session: Session) -> None:
    """List the accounts."""
    accounts = _accounts(session).list()
    rows = ((account.name, "administrator" if account.admin else "reader") for account in accounts)
    session.show(accounts, terminal.table(["Name", "Role"], rows), "There are no accounts. 'user add' makes one.")


def _accounts(session: Session) -> Accounts:
    from graphrec.accounts import Accounts

    return Accounts(session.graph.engine)


def _new_password() -> str:
    """Never an argument, which the process list and the shell's history would show."""
    if not sys.stdin.isatty():
        return terminal.read().rstrip("\r\n")
    try:
        chosen, repeated = getpass("Password: "), getpass("Once more: ")
    except EOFError:
        raise InputError("No password was typed, so nothing has changed.") from None
    if chosen != repeated:
        raise InputError("The two passwords differ. Try again.")
    return chosen
