import pytest

from correlator.language.models.pipelines import fetch_pipeline, load_pipeline
from correlator.model.errors import CorrelatorError, UnavailableError
from correlator.runtime import conda
from correlator.runtime.progress import listening


@pytest.fixture
def offline(monkeypatch):
    def refuse(*_, **__):
        raise ConnectionError

    monkeypatch.setattr("huggingface_hub.snapshot_download", refuse)
    monkeypatch.setattr(conda, "conda_client", lambda: None)


@pytest.fixture
def empty_machine(tmp_path, monkeypatch, offline):
    monkeypatch.setenv("CORRELATOR_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("CORRELATOR_SPACY_PL", raising=False)
    monkeypatch.setattr("correlator.language.models.pipelines._MODELS", {"pl": "pl_absent"})


def test_a_fetched_pipeline_works_offline_and_is_loaded_once(request):
    fetch_pipeline("en")
    request.getfixturevalue("offline")
    assert [token.dep_ for token in load_pipeline("en")("Inflation erodes wages")] == [
        "nsubj",
        "ROOT",
        "dobj",
    ]
    assert load_pipeline("en") is load_pipeline("en")


def test_a_model_that_cannot_be_had_says_how_to_supply_it(empty_machine):
    heard = []
    with listening(lambda *step: heard.append(step)), pytest.raises(UnavailableError) as caught:
        fetch_pipeline("pl")
    assert "spacy download pl_absent" in str(caught.value)
    assert "CORRELATOR_SPACY_PL" in str(caught.value)
    assert "GPL-3.0" in heard[0][0]


def test_a_folder_in_the_settings_is_relative_to_them(empty_machine, tmp_path, monkeypatch):
    import spacy

    spacy.blank("pl").to_disk(tmp_path / "polish")
    (tmp_path / "team.toml").write_text('[spacy]\npl = "polish"')
    monkeypatch.setenv("CORRELATOR_CONFIG", str(tmp_path / "team.toml"))
    assert load_pipeline("pl").path == tmp_path / "polish"


def test_a_wrong_or_damaged_folder_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("CORRELATOR_SPACY_PL", str(tmp_path))
    with pytest.raises(UnavailableError, match=r"CORRELATOR_SPACY_PL names .* no spaCy pipeline"):
        load_pipeline("pl")
    (tmp_path / "config.cfg").write_text("broken")
    with pytest.raises(UnavailableError, match="cannot be loaded"):
        load_pipeline("pl")


def test_an_interrupted_download_is_started_afresh(empty_machine):
    with pytest.raises(KeyboardInterrupt), conda.filling("model") as folder:
        folder.mkdir()
        (folder / "half").touch()
        raise KeyboardInterrupt
    assert conda.installed("model") is None
    with conda.filling("model") as folder:
        folder.mkdir()
    assert not (conda.installed("model") / "half").exists()


def test_a_cache_that_cannot_be_written_is_named(empty_machine, tmp_path):
    (tmp_path / "cache").write_text("a file")
    with pytest.raises(UnavailableError, match="CORRELATOR_CACHE"):
        fetch_pipeline("pl")


def test_another_language_is_refused():
    with pytest.raises(CorrelatorError, match="en and pl"):
        fetch_pipeline("de")


@pytest.mark.parametrize("version", ["3.7.1", "3.8.0"])
def test_the_hubs_model_is_taken_only_if_it_is_for_this_spacy(empty_machine, monkeypatch, version):
    def download(_, local_dir, **options):
        local_dir.mkdir(parents=True, exist_ok=True)
        (local_dir / "config.cfg").touch()
        (local_dir / "meta.json").write_text(f'{{"version": "{version}"}}')

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    for _ in range(2):  # The second time it is in the cache.
        if version == "3.8.0":
            assert fetch_pipeline("pl").name == "pl_absent-hub"
        else:
            with pytest.raises(UnavailableError, match=r"spacy download.*version 3\.7\.1"):
                fetch_pipeline("pl")
