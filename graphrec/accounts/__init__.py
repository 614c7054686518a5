"""Who may log in, and with what."""

from graphrec.accounts.logins import Accounts
from graphrec.accounts.sessions import Sessions, session_key
from graphrec.accounts.throttle import Throttle
from graphrec.accounts.tokens import Tokens
from graphrec.store.accounts import Account
from graphrec.store.tokens import Scope, Token

__all__ = ["Account", "Accounts", "Scope", "Sessions", "Throttle", "Token", "Tokens", "session_key"]
