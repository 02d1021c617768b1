"""Who may sign in. Tokens and sessions are long and random, and only their hashes are stored."""

import hashlib
import secrets
import time
from enum import StrEnum

from msgspec import Struct

from grader.server.store import Store

SESSION_SECONDS = 14 * 24 * 3600
MOST_SESSIONS = 20


class Role(StrEnum):
    STUDENT = "student"
    INSTRUCTOR = "instructor"


class Account(Struct, frozen=True):
    role: Role
    name: str  # a student's id


class Accounts(Struct, frozen=True):
    store: Store

    def everyone(self) -> dict[Account, bool]:
        """Whether each account has a token: a revoked one has none."""
        rows = self.store.query(
            "SELECT role, name, token NOT NULL FROM server_accounts ORDER BY id"
        )
        return {Account(Role(role), name): bool(active) for role, name, active in rows}

    def issue(self, account: Account) -> str:
        """A new token, which ends the old one and its sessions."""
        token = f"fg{secrets.token_hex(20)}"
        self._set_token(account, _hashed(token))
        return token

    def revoke(self, account: Account) -> None:
        self._set_token(account, None)

    def by_token(self, token: str) -> Account | None:
        return self._find("WHERE token = ?", _hashed(token))

    def by_session(self, secret: str) -> Account | None:
        where = "JOIN server_sessions ON account = id WHERE secret = ? AND expires > ?"
        return self._find(where, _hashed(secret), time.time())

    def sign_in(self, token: str) -> str:
        """The secret of a new session, which is void if the token has just been revoked."""
        secret = secrets.token_hex(20)
        with self.store.transaction(flush=False):
            select = "SELECT id FROM server_accounts WHERE token = ?"
            for (account,) in self.store.query(select, _hashed(token)):
                self.store.query(
                    "INSERT INTO server_sessions VALUES (?, ?, ?)",
                    *(_hashed(secret), account, time.time() + SESSION_SECONDS),
                )
                self.store.query(
                    "DELETE FROM server_sessions WHERE secret IN (SELECT secret FROM "
                    "server_sessions WHERE account = ? ORDER BY expires DESC LIMIT -1 OFFSET ?)",
                    *(account, MOST_SESSIONS),
                )
        return secret

    def sign_out(self, secret: str) -> None:
        with self.store.transaction():
            self.store.query("DELETE FROM server_sessions WHERE secret = ?", _hashed(secret))

    def _set_token(self, account: Account, hashed: str | None) -> None:
        with self.store.transaction():
            self.store.query(
                "INSERT INTO server_accounts (role, name, token) VALUES (?, ?, ?) "
                "ON CONFLICT (role, name) DO UPDATE SET token = excluded.token",
                *(account.role.value, account.name, hashed),
            )
            self.store.query(
                "DELETE FROM server_sessions WHERE account = "
                "(SELECT id FROM server_accounts WHERE role = ? AND name = ?)",
                *(account.role.value, account.name),
            )

    def _find(self, where: str, *values: object) -> Account | None:
        rows = self.store.query(f"SELECT role, name FROM server_accounts {where}", *values)
        return next((Account(Role(role), name) for role, name in rows), None)


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
