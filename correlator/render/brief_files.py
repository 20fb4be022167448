"""A brief as a file, in the format that its name says."""

import os
from dataclasses import replace
from pathlib import Path

from correlator.model.briefs import Brief
from correlator.model.errors import CorrelatorError
from correlator.render import formats
from correlator.render.saving import write_whole

_FORMATS = {".md": "markdown", ".markdown": "markdown", ".html": "html", ".htm": "html", ".docx": "docx"}


def destination(output: object) -> Path:
    """Return where to write, or say why not before any work is done."""
    if not isinstance(output, str | os.PathLike):
        raise CorrelatorError(f"output must be a file's path, not {type(output).__name__}.")
    path = Path(output).expanduser()
    if path.suffix.lower() not in _FORMATS:
        raise CorrelatorError(f"{str(path)!r} names no format of a brief. End it in .md, .html or .docx.")
    return path


def contents(brief: Brief, format: str) -> bytes:
    """Return the whole document as ``markdown``, ``html`` or ``docx``."""
    if format != "docx":
        return formats.write(brief, format).encode()

    from correlator.render import word

    return word.write(brief.question, formats.blocks(brief))


def save(brief: Brief, path: Path) -> Brief:
    """Write a brief whole or not at all, and return it with its path."""
    write_whole(path, contents(brief, _FORMATS[path.suffix.lower()]))
    return replace(brief, output=str(path))
