"""How a Word file's text is formatted, directly or through its styles, as far as that changes what it says."""

from collections.abc import Iterable

from correlator.model.limits import MAX_NESTING
from correlator.readers.text.package import Element, attribute, tag

_SWITCHES = ("w:strike", "w:dstrike", "w:vanish")
_OFF = ("0", "false", "off")


class Styles:
    """A document's styles."""

    def __init__(self, parts: Iterable[Element]) -> None:
        styles = {attribute(style, "styleId"): style for part in parts for style in part.iterfind("{*}style")}
        self._settings: dict[str | None, dict[str, bool]] = {}
        for id, style in styles.items():
            settings = self._settings[id] = {}
            for _ in range(MAX_NESTING):
                settings |= _of_run(style.find("{*}rPr")) | _of_paragraph(style.find("{*}pPr")) | settings
                if (base := style.find("{*}basedOn")) is None or (
                    style := styles.get(attribute(base, "val"))
                ) is None:
                    break

    def looks(self, run: Element, paragraph: Element) -> set[str]:
        """Return which of struck, hidden and superscript a run is, given its properties and its paragraph's."""
        settings = self._inherited(paragraph, "{*}pStyle") | self._inherited(run, "{*}rStyle") | _of_run(run)
        return {name for name in (*_SWITCHES, "superscript") if settings.get(name)}

    def is_item(self, paragraph: Element) -> bool:
        """Whether a paragraph with these properties has a bullet or number, and is no heading."""
        settings = self._inherited(paragraph, "{*}pStyle") | _of_paragraph(paragraph)
        return settings.get("listed", False) and not settings.get("heading")

    def _inherited(self, properties: Element, path: str) -> dict[str, bool]:
        style = None if properties is None else properties.find(path)
        return {} if style is None else self._settings.get(attribute(style, "val"), {})


def _of_run(properties: Element) -> dict[str, bool]:
    settings = {}
    for child in () if properties is None else properties:
        if tag(child) in _SWITCHES:
            settings[tag(child)] = attribute(child, "val") not in _OFF
        elif tag(child) == "w:vertAlign":
            settings["superscript"] = attribute(child, "val") == "superscript"
    return settings


def _of_paragraph(properties: Element) -> dict[str, bool]:
    settings = {}
    for child in () if properties is None else properties:
        if tag(child) == "w:numPr":
            settings["listed"] = attribute(child.find("{*}numId"), "val") != "0"
        elif tag(child) == "w:outlineLvl":
            settings["heading"] = attribute(child, "val") != "9"
    return settings
