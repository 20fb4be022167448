"""The account that the server runs as. PostgreSQL refuses to be root, and must own its data.

For root it runs in a user namespace (``unshare``). Where there are none, as in most containers, it runs as
``nobody`` and keeps root's right to bypass file permissions (``setpriv``). No folder is opened to others.
"""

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
    launcher: tuple[str, ...] = ()


# In a user namespace root goes by another number, and its files stay root's.
_RENAMED = Account(0, ("unshare", "--user", f"--map-user={_NOBODY}", f"--map-group={_NOBODY}"))

# Containers have no user namespaces. There the server runs as nobody, and keeps root's right to pass
# through folders such as /root, where the store and its programs may lie. The other way would be to
# open those folders to every user.
_DEMOTED = Account(
    _NOBODY,
    (
        "setpriv",
        *(f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups"),
        *("--securebits=+no_setuid_fixup", "--inh-caps=+dac_override", "--ambient-caps=+dac_override"),
    ),
)


def server_account(data: Path) -> Account:
    """Choose how to run the server, and give it the data folder if there is one. No user is ever added."""
    if os.geteuid() != 0:
        return Account(os.geteuid())
    for account in (_RENAMED, _DEMOTED):
        if _works(account):
            if data.exists() and data.stat().st_uid != account.uid:
                for path in (*data.rglob("*"), data):
                    os.chown(path, account.uid, -1, follow_symlinks=False)
            return account
    raise UnavailableError(
        "PostgreSQL cannot run as root, and neither unshare nor setpriv (util-linux) works here. "
        "Run Correlator as a plain user, or give a postgresql:// URL as the store."
    )


def _works(account: Account) -> bool:
    if not shutil.which(account.launcher[0]):
        return False
    return subprocess.run([*account.launcher, "true"], capture_output=True).returncode == 0
