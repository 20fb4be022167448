"""Settings from ``correlator.toml`` in the working folder, or from the file named by ``CORRELATOR_CONFIG``."""

import os
import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from correlator.model.errors import CorrelatorError

_USUAL_FILE = "correlator.toml"
# Every look-up of a name's sense asks for the settings, and parsing the path would be half of that work.
_path = lru_cache(maxsize=4)(Path)


def config_path() -> Path:
    """Return the settings file. Paths written in it are relative to its folder."""
    return _path(os.environ.get("CORRELATOR_CONFIG") or _USUAL_FILE)


def cache_folder() -> Path:
    """Return the folder for models, server programs and other things that can be had again."""
    return Path(os.environ.get("CORRELATOR_CACHE") or user_cache_path("correlator"))


def section(name: str, keys: Mapping[str, type | tuple[type, ...]]) -> dict[str, Any]:
    """Return the table ``[name]``, checked against the keys and types that it may hold."""
    if not os.environ.get("CORRELATOR_CONFIG") and not os.access(_USUAL_FILE, os.F_OK):
        return {}  # The common case, and several times as quick as a failed ``stat``.
    path = config_path()
    try:
        changed = path.stat().st_mtime_ns
    except OSError:
        if os.environ.get("CORRELATOR_CONFIG"):
            raise CorrelatorError(f"CORRELATOR_CONFIG names {path}, which cannot be read.") from None
        return {}
    table = _load(path.absolute(), changed).get(name, {})
    if not isinstance(table, dict):
        raise CorrelatorError(f"{path}: {name} must be a table, written [{name}].")
    for key, value in table.items():
        if key not in keys:
            raise CorrelatorError(f"{path}: [{name}] has no key {key!r}. Its keys are {', '.join(keys)}.")
        if not isinstance(value, keys[key]):
            raise CorrelatorError(f"{path}: {key} in [{name}] cannot be {value!r}. See docs/settings.md.")
    return dict(table)


@lru_cache(maxsize=4)
def _load(path: Path, changed: int) -> dict[str, Any]:
    try:
        raw = path.read_bytes()
        return tomllib.loads(raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"))
    except (OSError, ValueError) as error:
        raise CorrelatorError(f"{path} cannot be read as TOML: {error}") from None
