import shutil

import numpy as np
import pytest
from huggingface_hub import hf_hub_download

from correlator.language.models.embedder import fixed_means, load_embedder
from correlator.language.models.encoder import fetch_encoder, load_encoder, open_session
from correlator.language.models.reranker import ENGLISH_RERANKER, Reranker, load_reranker
from correlator.model.errors import UnavailableError

QUESTION = "How many people live in Berlin?"
ANSWER = "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers."
OTHER = "Berlin is well known for its museums."


def test_the_converted_reranker_gives_the_scores_that_its_makers_publish():
    assert load_reranker(["en"]).logits(QUESTION, [ANSWER, OTHER]) == pytest.approx([8.607, -4.320], abs=0.3)


def test_nothing_is_cut_off_at_the_length_limit():
    filler = "The weather was mild and the harvest came early. " * 70
    with_answer, without = load_reranker(["en"]).logits(QUESTION, [filler + ANSWER, filler + OTHER])
    assert with_answer > 0 > without
    vectors = load_embedder().embed([filler + ANSWER, filler + OTHER])
    assert not np.allclose(*vectors, atol=1e-3)


def test_polish_gets_a_reranker_that_reads_it():
    answer, other = load_reranker(["pl", "en"]).logits("Ilu ludzi mieszka w Berlinie?", [ANSWER, OTHER])
    assert answer > 0 > other


def test_a_vector_does_not_depend_on_its_batch():
    together = load_embedder().embed([ANSWER, OTHER, QUESTION])
    assert np.array_equal(together[1], load_embedder().embed([OTHER])[0])
    assert np.linalg.norm(together, axis=1) == pytest.approx(1)


def test_weights_left_on_disk_give_the_models_own_output():
    folder, encoder = fetch_encoder(ENGLISH_RERANKER), load_encoder(ENGLISH_RERANKER)
    tokens = encoder.tokenizer.encode(ANSWER)
    given = {"input_ids": np.array([tokens.ids]), "token_type_ids": np.array([tokens.type_ids])}
    assert np.array_equal(encoder.run(tokens), open_session(folder / "model.onnx").run(None, given)[0][0])
    assert (folder / "mapped.onnx").stat().st_size < (folder / "model.onnx").stat().st_size / 10


def test_fixed_means_are_made_again_when_their_file_is_damaged(tmp_path, monkeypatch):
    embedder, groups = load_embedder(), [[ANSWER, OTHER], [QUESTION]]
    monkeypatch.setattr("correlator.language.models.embedder.fetch_encoder", lambda model: tmp_path)
    wanted = [embedder.embed(texts).mean(axis=0) for texts in groups]
    for _ in range(2):
        assert np.array_equal(fixed_means(embedder.name, groups), wanted)
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes()[:200])
    assert np.array_equal(fixed_means(embedder.name, groups), wanted)


def test_a_model_can_be_supplied_as_a_folder(tmp_path, monkeypatch):
    (folder := tmp_path / "model").mkdir()
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        shutil.copyfile(hf_hub_download(ENGLISH_RERANKER, name), folder / name)
    monkeypatch.setenv("CORRELATOR_CACHE", str(tmp_path / "cache"))
    assert Reranker(str(folder)).logits(QUESTION, [ANSWER])[0] > 8
    (folder / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(UnavailableError, match="cannot be read"):
        load_encoder(str(folder))
    (folder / "config.json").unlink()
    with pytest.raises(UnavailableError, match=r"config\.json.*\[models\]"):
        load_encoder(str(folder))


def test_a_failed_download_is_not_taken_for_a_file_that_the_model_lacks(tmp_path, monkeypatch):
    """Without its pooling file an embedder would be kept for good, and give other vectors."""

    def download(model, name):
        if name.startswith("1_Pooling"):
            raise ConnectionResetError
        return hf_hub_download(model, name)

    monkeypatch.setenv("CORRELATOR_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", False)
    with pytest.raises(UnavailableError, match="1_Pooling"):
        fetch_encoder(ENGLISH_RERANKER)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", hf_hub_download)
    assert (fetch_encoder(ENGLISH_RERANKER) / "model.onnx").exists()
