"""Sending a report by SMTP. The settings name the server, and the environment holds the password."""

import os
import smtplib
import ssl
from collections.abc import Sequence
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr

from correlator.model.errors import CorrelatorError, UnavailableError
from correlator.runtime.config import config_path, section

_KEYS = {"host": str, "port": int, "security": str, "username": str, "sender": str}
_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_TIMEOUT = 30


def send_mail(recipients: Sequence[str], subject: str, text: str, page: str) -> None:
    """Send one message, with the page attached, since mail programs drop its pictures and folds."""
    settings = section("smtp", _KEYS)
    host, sender = settings.get("host"), settings.get("sender")
    if not host or not sender:
        raise CorrelatorError(f"To send mail, set host and sender under [smtp] in {config_path()}.")
    if (security := settings.get("security", "starttls")) not in _PORTS:
        raise CorrelatorError(f"{config_path()}: security in [smtp] must be one of {', '.join(_PORTS)}.")
    username, password = settings.get("username"), os.environ.get("CORRELATOR_SMTP_PASSWORD")
    if username and not password:
        raise CorrelatorError("[smtp] names a username, so set CORRELATOR_SMTP_PASSWORD.")
    port = settings.get("port", _PORTS[security])
    try:
        with _connect(host, port, security) as server:
            if security == "starttls":
                server.starttls(context=ssl.create_default_context())
            if username and password:
                server.login(username, password)
            refused = server.send_message(_message(sender, recipients, subject, text, page))
    except (OSError, ValueError, OverflowError) as error:
        raise UnavailableError(
            f"The mail server {host}:{port} did not take the report: {str(error).rstrip('.')}. "
            f"Check [smtp] in {config_path()}."
        ) from None
    if refused:
        raise UnavailableError(f"The mail server refused {', '.join(refused)}. Check the address.")


def _connect(host: str, port: int, security: str) -> smtplib.SMTP:
    if security == "tls":
        return smtplib.SMTP_SSL(host, port, timeout=_TIMEOUT, context=ssl.create_default_context())
    return smtplib.SMTP(host, port, timeout=_TIMEOUT)


def _message(sender: str, recipients: Sequence[str], subject: str, text: str, page: str) -> EmailMessage:
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, ", ".join(recipients), subject
    message["Date"] = formatdate(localtime=True)
    message["Message-ID"] = make_msgid(domain=parseaddr(sender)[1].rpartition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(text, cte="quoted-printable")
    message.add_attachment(page, subtype="html", filename="report.html", cte="base64")
    return message
