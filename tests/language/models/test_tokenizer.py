"""A vocabulary that stays on disk gives the tokens of the whole one."""

import random
import shutil

import pytest
from tokenizers import Tokenizer

from correlator.language.models.embedder import DEFAULT_EMBEDDER, DEFAULT_NAME_EMBEDDER
from correlator.language.models.encoder import fetch_encoder
from correlator.language.models.tokenizer import load_tokenizer

TEXTS = [
    "Susza  podniosła ceny\tżywności <mask> </s> in 2021–23, 日本語 ﬁne. ",
    "",
    "a</s>b x<unk>y ＜s＞z </s>\u0338x",
    "𝒳🙂\U000e0001 ☃☃x",
    "000 1000000 ..... aaaaaaa",
    "日本語の電気料金" * 30,
    "Donaudampfschifffahrtsgesellschaftskapitänsmützenherstellungsmaschine",
]


@pytest.mark.parametrize("model", [DEFAULT_EMBEDDER, DEFAULT_NAME_EMBEDDER])
def test_the_table_gives_the_tokens_of_the_whole_vocabulary(model):
    folder, chance = fetch_encoder(model), random.Random(0)
    own, whole = load_tokenizer(folder), Tokenizer.from_file(str(folder / "tokenizer.json"))
    whole.no_padding()
    whole.no_truncation()
    assert (folder / "pieces.npy").exists()
    letters = [*"aeinorst  0ż", *map(chr, range(0x20, 0x3000, 37))]
    noise = ["".join(chance.choices(letters[: chance.choice([12, 400])], k=40)) for _ in range(100)]
    cases = [(text, {}) for text in TEXTS + noise] + [(TEXTS, {"is_pretokenized": True})]
    for text, options in cases:
        found, wanted = own.encode(text, **options), whole.encode(text, **options)
        assert (own.ids(found), found.offsets, found.word_ids) == (
            wanted.ids,
            wanted.offsets,
            wanted.word_ids,
        )
    pair = own.post_process(*(own.encode(text, add_special_tokens=False) for text in TEXTS[::2][:2]))
    assert own.ids(pair) == whole.encode(TEXTS[0], TEXTS[2]).ids


def test_a_model_in_a_read_only_cache_loads_its_whole_vocabulary(tmp_path, monkeypatch):
    folder = fetch_encoder(DEFAULT_EMBEDDER)
    shutil.copy(folder / "tokenizer.json", tmp_path)
    tabled = load_tokenizer(folder)
    monkeypatch.setattr("os.access", lambda *_: False)  # Root may write anywhere.
    own = load_tokenizer(tmp_path)
    assert own.ids(own.encode(TEXTS[0])) == tabled.ids(tabled.encode(TEXTS[0]))
    assert [path.name for path in tmp_path.iterdir()] == ["tokenizer.json"]
