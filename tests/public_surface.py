"""All that programs may rely on, as lines of text. `python -m tests.public_surface` pins it anew."""

import asyncio
import dataclasses
import inspect
import json
import tempfile
import typing
from pathlib import Path

import click

import correlator
from correlator import Correlator
from correlator.api.results import Findings
from correlator.cli import main
from correlator.mcp.server import create_server
from correlator.model.hits import SearchResult
from correlator.web.app import create_app

PINNED = Path(__file__).with_suffix(".json")


def surface(kb):
    methods = {name: method for name, method in inspect.getmembers(Correlator) if not name.startswith("_")}
    functions = {name: method for name, method in methods.items() if inspect.isfunction(method)}
    fields = {}
    for kind in (SearchResult, *(inspect.signature(each).return_annotation for each in functions.values())):
        _collect_fields(kind, fields)
    return {
        "names": sorted(correlator.__all__),
        "methods": {"Correlator": _parameters(Correlator.__init__)}
        | {name: _parameters(functions.get(name)) for name in methods},
        "result methods": [name for name in dir(Findings) if name.startswith("to_")],
        "commands": dict(_commands(main, "correlator")),
        "routes": dict(_routes(create_app(kb).openapi())),
        "tools": {
            tool.name: " ".join(tool.input_schema["properties"])
            for tool in asyncio.run(create_server(kb).list_tools())
        },
        "fields": dict(sorted(fields.items())),
    }


def _parameters(function):
    if function is None:
        return ""
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in list(signature.parameters.values())[1:]]
    return str(inspect.Signature(bare))


def _collect_fields(kind, fields):
    for argument in typing.get_args(kind):
        _collect_fields(argument, fields)
    kind = typing.get_origin(kind) or kind
    if dataclasses.is_dataclass(kind) and kind.__name__ not in fields:
        fields[kind.__name__] = " ".join(field.name for field in dataclasses.fields(kind))
        for hint in typing.get_type_hints(kind).values():
            _collect_fields(hint, fields)


def _commands(command, path):
    yield path, " ".join(flag for each in command.params for flag in (*each.opts, *each.secondary_opts))
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from _commands(command.get_command(None, name), f"{path} {name}")


def _routes(openapi):
    for path, operations in openapi["paths"].items():
        for verb, operation in operations.items():
            names = [each["name"] for each in operation.get("parameters", [])]
            for body in operation.get("requestBody", {}).get("content", {}).values():
                names += openapi["components"]["schemas"][body["schema"]["$ref"].rpartition("/")[2]][
                    "properties"
                ]
            yield f"{verb.upper()} {path}", " ".join(names)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Correlator(folder) as opened:
        PINNED.write_text(json.dumps(surface(opened), indent=1) + "\n", encoding="utf-8")
