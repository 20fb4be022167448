"""Getting a report to its readers: by webhook, by mail and in files.

With ``only_on_change``, a webhook and mail are sent on the first run, on a failure, and when the flags or the
top gaps differ from the last run's.
"""

import dataclasses
import os
import secrets
from collections.abc import Callable
from pathlib import Path

from correlator.model.errors import CorrelatorError
from correlator.model.reports import Report

Render = Callable[[Report, str], str]
"""Writes a report in a format."""

_FORMATS = {
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".json": "json",
    ".csv": "csv",
    ".txt": "text",
}


def file_format(path: Path) -> str:
    """Return the format that a file's name asks for."""
    if (found := _FORMATS.get(path.suffix.lower())) is None:
        raise CorrelatorError(
            f"The format of {path.name!r} is not known. End its name in {', '.join(_FORMATS)}."
        )
    return found


def attempt(report: Report, step: Callable[[Report], None]) -> Report:
    """Take one step of a delivery. If it fails the report says so, and the other steps are still taken."""
    try:
        step(report)
    except CorrelatorError as error:
        return dataclasses.replace(report, status="failed", failures=[*report.failures, str(error)])
    return report


def to_file(path: Path, format: str, render: Render, report: Report) -> None:
    """Replace a file in one step, so that a web server never shows half a page."""
    text = render(report, format)
    try:
        if path.exists() and not path.is_file():
            path.write_text(text, encoding="utf-8")  # A pipe or a device must not be replaced.
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(8)}.part")
        try:
            draft.touch()
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.write_text(text, encoding="utf-8")
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CorrelatorError(f"{path} cannot be written: {error.strerror}. Choose another path.") from None


def to_mail(recipients: list[str], render: Render, report: Report) -> None:
    from correlator.reports.mail import send_mail

    send_mail(recipients, f"{report.watchlist}: {report.summary}", digest(report), render(report, "html"))


def to_webhook(address: str, report: Report) -> None:
    """Post the report's JSON. Chat services show its extra ``text`` field."""
    from correlator.planner.webhook import deliver

    url = os.environ.get(address[1:]) if address.startswith("$") else address
    if not url:
        raise CorrelatorError(f"The webhook is {address}, but that environment variable is not set. Set it.")
    # Slack and its like read <...> as a link or a mention.
    text = digest(report).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    deliver(url, {"text": text, **report.to_dict()})


def digest(report: Report) -> str:
    """Return the flags as a few plain lines, for a message's body."""
    lines = [f"{report.watchlist}: {report.summary}", "", *(f"- Failed: {each}" for each in report.failures)]
    flags = [(watch.name, flag) for watch in report.watches for flag in watch.flags]
    lines += [
        f"- {name}: {flag.message}" for name, flag in sorted(flags, key=lambda pair: not pair[1].change)
    ]
    lines += [f"- Gap closed: {' → '.join(path.objects)}." for path in report.closed_gaps]
    lines += [f"- New gap: {report.gaps[at].source} and {report.gaps[at].target}." for at in report.new_gaps]
    return "\n".join("".join(filter(str.isprintable, line)) for line in lines).rstrip() + "\n"
