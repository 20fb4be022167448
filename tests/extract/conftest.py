import pytest


@pytest.fixture
def us_economy(tmp_path, monkeypatch):
    (tmp_path / "subject.toml").write_text('[vocabulary]\nsubject = "us-economy"\n')
    monkeypatch.setenv("CORRELATOR_CONFIG", str(tmp_path / "subject.toml"))
