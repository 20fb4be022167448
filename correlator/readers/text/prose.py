"""Plain text and Markdown. The text stays as the file has it, so that quotes are verbatim."""

import datetime as dt
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from correlator.model.documents import FileContents
from correlator.model.errors import CorrelatorError
from correlator.model.limits import MAX_NESTING
from correlator.readers.dates import AmbiguousDateError, date_in_name
from correlator.readers.fields import described, field_text, split_fields
from correlator.readers.limits import too_deep
from correlator.readers.options import ReadOptions
from correlator.readers.text.dating import header_date, settled_date

_LONGEST_FRONT_MATTER = 65_536
_OPENING = re.compile(r"\s*(---|\+\+\+)[ \t]*\n")
_ACCESS_LINE = re.compile(r"^\W{0,9}(?:access(?:[ _]groups)?|acl|dostęp)[\"' \t]{0,9}[:=]", re.I | re.M)
_TITLE = re.compile(r"\s*# +(.{1,500})$", re.M)


def read_prose(name: str, text: str, options: ReadOptions, read_as: str = "text") -> FileContents:
    """Read a text whose fields, if it has any, stand in front matter."""
    record, text, warnings = _front_matter(text)
    fields = split_fields(record)
    fields["metadata"] |= {field: value for field in ("id", "text") if (value := field_text(fields, field))}
    if heading := _TITLE.match(text):
        fields.setdefault("title", heading[1].strip("# "))
    return text_reading(name, text, fields, options, read_as, warnings)


def text_reading(
    name: str,
    text: str,
    fields: Mapping[str, Any],
    options: ReadOptions,
    read_as: str,
    warnings: Sequence[str] = (),
    page_starts: Sequence[int] = (),
) -> FileContents:
    """Return one text as a reading. A date that cannot be read costs a warning, never the document."""
    if not text.strip():
        raise CorrelatorError("It holds no text. Save it again with its content.")
    date: dt.date | None = None
    written = field_text(fields, "date") or header_date(text)
    # A date that stands alone on a title page is weaker evidence than one in the file's name.
    if not written and not _has_clear_date(name, options):
        written = fields.get("dateline")
    if written:
        try:
            date = settled_date(written, text, options.date_order)
        except AmbiguousDateError as error:
            warnings = [*warnings, f"{error} The date was not used."]
        except ValueError:
            warnings = [
                *warnings,
                f"{written[:40]!r} is not a date and was not used. Write it as 2024-06-30.",
            ]
    document = replace(described(name, text, fields, date), page_starts=tuple(page_starts))
    return FileContents(read_as, [document], warnings=warnings)


def _has_clear_date(name: str, options: ReadOptions) -> bool:
    try:
        return date_in_name(name, options.date_order) is not None
    except AmbiguousDateError:
        return False


def _front_matter(text: str) -> tuple[Mapping[Any, Any], str, list[str]]:
    if not (opening := _OPENING.match(text)):
        return {}, text, []
    fence = re.compile(rf"^(?:{re.escape(opening[1])}|\.\.\.)[ \t]*$\n*", re.M)
    closing = fence.search(text, opening.end(), _LONGEST_FRONT_MATTER)
    block = text[opening.end() : closing.start() if closing else _LONGEST_FRONT_MATTER]
    try:
        if closing is None:
            raise ValueError("it is never closed")
        record = tomllib.loads(block) if opening[1] == "+++" else _yaml(block)
        if isinstance(record, Mapping):
            return record, text[closing.end() :], []
        raise ValueError("it is not a list of fields")
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        cause = " ".join(str(error).split())[:200]
        if _ACCESS_LINE.search(block):
            raise CorrelatorError(
                f"Its front matter sets access but cannot be read: {cause}. Mend it."
            ) from None
        # Three dashes are also a rule across the page.
        meant = re.match(r"\s*\w+ ?[:=]", block)
        return {}, text, [f"Its front matter was read as text: {cause}."] if meant else []


def _yaml(block: str) -> Any:
    import yaml

    class Loader(yaml.SafeLoader):
        """Leaves dates as they are written, and refuses a repeated key, which could undo ``access``."""

        def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
            mapping = super().construct_mapping(node, deep)
            if len(mapping) < len(node.value):
                raise ValueError("a field is given twice")
            return mapping

    Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)
    try:
        depth = 0
        for event in yaml.parse(block, Loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_NESTING:
                raise too_deep()
            if isinstance(event, yaml.AliasEvent):
                raise ValueError("it uses a YAML alias, which can expand without bound")
        return yaml.load(block, Loader)
    except (yaml.YAMLError, LookupError) as error:
        raise ValueError(str(error)) from None
