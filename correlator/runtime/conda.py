"""Programs and models from conda-forge, installed once into the user's cache."""

import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from correlator.model.errors import UnavailableError
from correlator.runtime.config import cache_folder
from correlator.runtime.progress import report

_CLIENTS = ("micromamba", "mamba", "conda")
_WHOLE = ".complete"


def conda_client() -> str | None:
    """Return the path of micromamba, mamba or conda, if there is one."""
    # Where the client is only a shell function, these variables name the program behind it.
    names = (*_CLIENTS, os.environ.get("MAMBA_EXE"), os.environ.get("CONDA_EXE"))
    return next((path for name in names if name and (path := shutil.which(name))), None)


def installed(name: str) -> Path | None:
    """Return the cache's folder of this name, if it was filled to the end."""
    folder = cache_folder().absolute() / name
    return folder if os.path.exists(folder / _WHOLE) else None


@contextmanager
def filling(name: str) -> Iterator[Path | None]:
    """Give a path in the cache to fill, or None if another process has just filled it.

    The folder counts as installed only once the block has ended well. It is filled in place and
    not renamed afterwards, because conda writes a prefix's path into its programs.
    """
    from filelock import FileLock

    folder = cache_folder().absolute() / name
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if installed(name):
                yield None
                return
            shutil.rmtree(folder, ignore_errors=True)
            yield folder
            (folder / _WHOLE).touch()
    except OSError as error:
        raise UnavailableError(
            f"The cache {cache_folder()} cannot be written ({error.strerror or error}). "
            "Set CORRELATOR_CACHE to a folder of your own."
        ) from None


def install(name: str, packages: Sequence[str], *, dependencies: bool = True) -> Path:
    """Return the cache's conda prefix of this name, installing the packages if it is not there."""
    if prefix := installed(name):
        return prefix
    if not (client := conda_client()):
        raise UnavailableError("conda-forge cannot be used: there is no micromamba, mamba or conda on PATH.")
    with filling(name) as prefix:
        if prefix:
            task = f"Installing {Path(name).name} from conda-forge"
            report(task, 0, 1)
            command = [client, "create", "--yes", "--quiet", "--prefix", str(prefix)]
            command += ["--override-channels", "--channel", "conda-forge"]
            command += packages if dependencies else ["--no-deps", *packages]
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
            report(task, 1, 1)
            if done.returncode:
                said = " ".join((done.stderr or done.stdout).decode(errors="replace").split())[-300:]
                raise UnavailableError(f"{Path(client).name} could not install {', '.join(packages)}: {said}")
    return cache_folder().absolute() / name
