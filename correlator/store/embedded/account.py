"""The account that the server runs as. PostgreSQL refuses to be root, and must own its data."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from correlator.model.errors import UnavailableError

_NOBODY = 65534


@dataclass(frozen=True)
class Account:
    """The owner of the server's files, and the words that run a command as that owner."""

    uid: int
    gid: int
    launcher: tuple[str, ...] = ()

    def give(self, path: Path) -> None:
        """Make a file or folder the account's own."""
        if self.uid != os.geteuid():
            os.chown(path, self.uid, self.gid, follow_symlinks=False)


def server_account(data: Path) -> Account:
    """Choose how to run the server of a data folder, which need not exist yet. No user is ever added."""
    if os.geteuid() != 0:
        return Account(os.geteuid(), os.getegid())
    owner = data.stat() if data.exists() else None
    if owner and owner.st_uid != 0:
        choices = [_other(owner.st_uid, owner.st_gid)]
    else:
        # In a user namespace root goes by another number, and its files stay root's.
        renamed = Account(0, 0, ("unshare", "--user", f"--map-user={_NOBODY}", f"--map-group={_NOBODY}"))
        choices = [renamed, _other(_NOBODY, _NOBODY)]
    for account in choices:
        if _works(account):
            if owner and owner.st_uid != account.uid:
                for path in (*data.rglob("*"), data):
                    account.give(path)
            return account
    raise UnavailableError(
        "PostgreSQL cannot run as root, and neither unshare nor setpriv (util-linux) works here. "
        "Run Correlator as a plain user, or give a postgresql:// URL as the store."
    )


def _other(uid: int, gid: int) -> Account:
    """Become another user, as in containers, which have no user namespaces.

    The server keeps one of root's rights: to pass through folders such as /root, where the store and
    its own programs may lie. The other way would be to open those folders to every user.
    """
    identity = (f"--reuid={uid}", f"--regid={gid}", "--clear-groups")
    right = ("--securebits=+no_setuid_fixup", "--inh-caps=+dac_override", "--ambient-caps=+dac_override")
    return Account(uid, gid, ("setpriv", *identity, *right))


def _works(account: Account) -> bool:
    if not shutil.which(account.launcher[0]):
        return False
    return subprocess.run([*account.launcher, "true"], capture_output=True).returncode == 0
