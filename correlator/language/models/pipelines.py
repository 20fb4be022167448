"""The spaCy pipelines, fetched on first need and used offline afterwards."""

import importlib.util
import json
import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from correlator.language.words.languages import LANGUAGES
from correlator.model.errors import CorrelatorError, UnavailableError
from correlator.runtime import conda
from correlator.runtime.config import cache_folder, config_path, section
from correlator.runtime.progress import report

if TYPE_CHECKING:
    from spacy.language import Language

_MODELS = {code: language.pipeline for code, language in LANGUAGES.items() if language.pipeline}
_SERIES = "3.8"


def load_pipeline(language: str) -> "Language":
    """Return the pipeline of ``en`` or ``pl``. A process loads each one once."""
    return _load(fetch_pipeline(language))


def fetch_pipeline(language: str) -> Path:
    """Return the folder of a language's pipeline, downloading it if the machine has none."""
    if language not in _MODELS:
        raise CorrelatorError(
            f"There is no pipeline for {language!r}. The languages are {' and '.join(_MODELS)}."
        )
    return _chosen(language) or _on_machine(_MODELS[language]) or _download(language)


@cache
def _load(folder: Path) -> "Language":
    import spacy

    try:
        return spacy.load(folder)
    except Exception as error:  # Each component has its own reader, and each fails in its own way.
        raise UnavailableError(
            f"The spaCy pipeline in {folder} cannot be loaded ({str(error).strip()[:200]}). "
            f"Replace it with one for spaCy {_SERIES}, or delete it if it is in the cache."
        ) from error


def _chosen(language: str) -> Path | None:
    variable = f"CORRELATOR_SPACY_{language.upper()}"
    if value := os.environ.get(variable):
        origin, folder = variable, Path(value).expanduser()
    elif value := section("spacy", dict.fromkeys(_MODELS, str)).get(language):
        origin = f"{language} in [spacy] of {config_path()}"
        folder = config_path().parent / Path(value).expanduser()
    else:
        return None
    if found := _pipeline_in(folder):
        return found
    raise UnavailableError(f"{origin} names {folder}, which holds no spaCy pipeline (no config.cfg).")


def _pipeline_in(folder: Path) -> Path | None:
    """Find the pipeline's data, which a package keeps one level down, under its version."""
    configs = [*folder.glob("config.cfg"), *folder.glob("*/config.cfg")]
    return configs[0].parent.absolute() if configs else None


def _on_machine(model: str) -> Path | None:
    package = importlib.util.find_spec(model)
    if package and package.origin and (found := _pipeline_in(Path(package.origin).parent)):
        return found
    if (folder := conda.installed(f"spacy/{model}-hub")) and _version(folder).startswith(f"{_SERIES}."):
        return folder
    if prefix := conda.installed(f"spacy/{model}-{_SERIES}"):
        return _in_prefix(prefix, model)
    return None


def _in_prefix(prefix: Path, model: str) -> Path:
    # With no Python in the prefix, each client puts the package in a different place.
    for depth in ("", "*/", "*/*/", "*/*/*/"):
        for config in prefix.glob(f"{depth}{model}/*/config.cfg"):
            return config.parent
    raise UnavailableError(f"{prefix} has lost its spaCy pipeline. Delete that folder and try again.")


def _download(language: str) -> Path:
    model = _MODELS[language]
    task = f"Fetching the spaCy model {model} ({LANGUAGES[language].licence} licence)"
    report(task, 0, 1)
    failures = []
    try:
        for source in (_from_hub, _from_conda):
            try:
                return source(model)
            except UnavailableError as error:
                failures.append(str(error))
    finally:
        report(task, 1, 1)
    raise UnavailableError(
        f"The spaCy model {model} ({LANGUAGES[language].licence} licence) is not on this machine and could not be "
        f"fetched. Install it with `python -m spacy download {model}`, or set "
        f"CORRELATOR_SPACY_{language.upper()} to a folder that holds it. {' '.join(dict.fromkeys(failures))}"
    )


def _from_hub(model: str) -> Path:
    from huggingface_hub import snapshot_download

    name = f"spacy/{model}-hub"
    with conda.filling(name) as folder:
        if folder:
            try:
                snapshot_download(f"spacy/{model}", local_dir=folder, ignore_patterns=["*.whl"])
            except Exception as error:  # The hub's client lets the errors of its HTTP library through.
                raise UnavailableError(f"Hugging Face did not give it ({type(error).__name__}).") from error
            if not (folder / "config.cfg").exists():
                raise UnavailableError("Hugging Face did not give it.")
    # The hub has only one version of each model, and it may be for another spaCy.
    if not (version := _version(kept := cache_folder().absolute() / name)).startswith(f"{_SERIES}."):
        raise UnavailableError(f"Hugging Face has version {version}, which is not for spaCy {_SERIES}.")
    return kept


def _version(folder: Path) -> str:
    try:
        return str(json.loads((folder / "meta.json").read_bytes())["version"])
    except (OSError, ValueError, LookupError, TypeError):
        return "unknown"


def _from_conda(model: str) -> Path:
    package = f"spacy-model-{model}={_SERIES}"
    return _in_prefix(conda.install(f"spacy/{model}-{_SERIES}", [package], dependencies=False), model)
