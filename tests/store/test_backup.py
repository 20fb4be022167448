import json
import random
import stat
import zipfile
from pathlib import Path

import pandas
import psycopg
import pytest
from click.testing import CliRunner

from correlator import Correlator, CorrelatorError, User
from correlator.cli import main
from correlator.store.tables import DERIVED, KEPT, LOCAL
from tests.faults.stores import contents, empty

QUESTION = 'SEARCH objects[name="drought"] -> RELATION[] -> objects[name="unrest"]'
AWKWARD = "Żegluga\t\\N 'so'\n\\.\n%s"


def fill(kb, folder):
    """Put something in every table of users' work."""
    links = {"source": ["drought", "food costs"], "target": ["food prices", "unrest"], "sign": "+"}
    kb.ingest(pandas.DataFrame({**links, "strength": 1 / 3, "date": "2024-03-01"}), name="links")
    kb.ingest(pandas.DataFrame({"name": ["food prices"], "aliases": ["food costs"]}), name="objects")
    kb.ingest(
        pandas.DataFrame({"source": ["drought"], "target": ["unrest"]}), name="closed", access=["staff"]
    )
    kb.ingest(text=f"The rains failed. {AWKWARD}", name="note", metadata={AWKWARD: 1}, extractor="none")
    kb.remove(kb.ingest(text="Withdrawn.", extractor="none").files[0].path)
    kb.verify("drought", "food prices", note=AWKWARD, user=User("ann"))
    kb.save_template("recent", {"categories": ["energy"]})
    kb.search_with_options("rains", {"wait_for_embeddings": False})
    kb.ask(QUESTION)
    (folder / "watch.toml").write_text(f"[[watch]]\nname = 'Unrest'\nquery = '{QUESTION}'")
    kb.run_report(folder / "watch.toml")


def answers(kb):
    return [kb.find_correlations(QUESTION, user=user).to_dict() for user in (None, User("ann"))]


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """The backup of an embedded store, with that store's rows and answers."""
    folder = tmp_path_factory.mktemp("saved")
    with Correlator(folder / "store") as kb:
        fill(kb, folder)
        rows = contents(kb.url)
        kb.create_token("ann")
        kb.backup(folder / "backup.zip")
        return folder / "backup.zip", rows, answers(kb)


@pytest.fixture
def target(store_url):
    with Correlator(store_url) as kb:
        yield kb


def rewritten(backup, path, change):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name).decode() for name in archive.namelist()}
    manifest = json.loads(members.pop("manifest.json"))
    change(manifest, members)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in {"manifest.json": json.dumps(manifest), **members}.items():
            archive.writestr(name, text)
    return path


def test_every_table_is_backed_up_or_declared_not_to_be(kb):
    with psycopg.connect(kb.url) as connection:
        tables = connection.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'correlator'")
        assert sorted(name for (name,) in tables) == sorted((*KEPT, *DERIVED, *LOCAL))


def test_a_restored_store_has_the_same_rows_and_answers_but_no_tokens(saved, target):
    path, rows, expected = saved
    assert [table for table in KEPT[1:] if not rows[table]] == []
    restored = target.restore(path)
    assert (restored.collections, restored.documents, restored.verdicts) == (["default"], 4, 1)
    assert contents(target.url) == rows
    assert answers(target) == expected
    assert list(target.tokens()) == []
    assert target.reject("drought", "unrest").id > target.verdicts()[0].id > 0


def test_the_first_releases_backup_is_restored(target):
    restored = target.restore(Path(__file__).with_name("backup-1.0.zip"))
    assert (restored.documents, restored.claims, restored.templates, restored.reports) == (4, 3, 1, 1)
    assert target.find_correlations(QUESTION).status == "direct"
    (path,) = target.find_correlations(QUESTION, user=User("ann")).paths
    assert path.objects == ["drought", "food prices", "unrest"]
    assert path.links[0].verified


def test_restoring_overwrites_only_on_request_and_only_the_backups_collections(saved, target, tmp_path):
    path, _, expected = saved
    other = target.collection("other")
    other.ingest(pandas.DataFrame({"source": ["drought"], "target": ["unrest"]}))
    other.verify("drought", "unrest")
    others_verdicts, others_answers = other.verdicts().items, answers(other)
    target.ingest(text="Mine.", name="mine", extractor="none")
    before = contents(target.url)
    with pytest.raises(CorrelatorError, match=r"already has work in the collection 'default'.*--replace"):
        target.restore(path)
    assert contents(target.url) == before

    target.restore(path, replace=True)
    assert "mine" not in [document.name for document in target.documents()]
    assert (answers(target), answers(other)) == (expected, others_answers)
    assert (other.verdicts().items, [each.by for each in target.verdicts()]) == (others_verdicts, ["ann"])

    target.backup(tmp_path / "both.zip")
    empty(target.url)
    assert target.restore(tmp_path / "both.zip").collections == ["default", "other"]
    assert (answers(target), answers(other)) == (expected, others_answers)


def test_a_backup_is_private_and_overwrites_only_on_request(target, tmp_path):
    path = tmp_path / "backup.zip"
    path.write_text("older")
    with pytest.raises(CorrelatorError, match="already exists"):
        target.backup(path)
    assert path.read_text() == "older"
    target.backup(path, replace=True)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [path]
    assert target.restore(path).documents == 0
    for wrong, said in (
        (tmp_path, "not a file"),
        (tmp_path / "no" / "b.zip", "cannot be written"),
        (7, "path"),
    ):
        with pytest.raises(CorrelatorError, match=said):
            target.backup(wrong, replace=True)


def test_a_wrong_or_hostile_file_is_refused_and_changes_nothing(saved, target, tmp_path, monkeypatch):
    def edit(table, old, new):
        return lambda _, members: members.update({f"{table}.tsv": members[f"{table}.tsv"].replace(old, new)})

    def give_claims_away(_, members):
        rows = [line.split("\t") for line in members["claims.tsv"].splitlines()]
        members["claims.tsv"] = "".join("\t".join([row[0], "7", *row[2:]]) + "\n" for row in rows)

    target.restore(saved[0])
    monkeypatch.setattr("correlator.store.backup_file._ALWAYS_ALLOWED", 0)
    for change, said in [
        (lambda manifest, _: manifest.update(version=2, tables=None), "newer release"),
        (lambda manifest, _: manifest.update(schema="9999"), "newer release"),
        (lambda manifest, _: manifest.update(format="other"), "not a Correlator backup"),
        (lambda manifest, _: manifest.update(tables=[]), "not a Correlator backup"),
        (lambda manifest, _: manifest["tables"].update(tokens={"columns": [], "rows": 0}), "'tokens'"),
        (
            lambda manifest, _: manifest["tables"]["files"].update(columns=["x) TO STDOUT --"]),
            "wrong columns",
        ),
        (lambda _, members: members.pop("claims.tsv"), "cannot be unpacked"),
        (lambda _, members: members.update({"claims.tsv": ""}), "0 rows, not 3"),
        (lambda _, members: members.update({"filler": "0" * 20_000_000}), "times its size"),
        (edit("claims", "2024-03-01", "soon"), "do not fit"),
        (edit("claims", "\t+\t", "\tup\t"), "damaged"),
        (give_claims_away, "belong to none of its collections"),
    ]:
        with pytest.raises(CorrelatorError, match=said):
            target.restore(rewritten(saved[0], tmp_path / "bad.zip", change), replace=True)
    assert contents(target.url) == saved[1]


def test_a_fault_of_ours_is_not_blamed_on_the_file(saved, target, monkeypatch):
    monkeypatch.setattr("correlator.ingest.restoring.derive_collection", lambda: None)
    with pytest.raises(TypeError):
        target.restore(saved[0])


def test_a_file_damaged_anywhere_is_refused_or_restored_exactly(saved, target, tmp_path):
    whole, chance, refused = saved[0].read_bytes(), random.Random(0), 0
    for turn in range(16):
        at = chance.randrange(len(whole))
        rest = b"" if turn < 2 else bytes([whole[at] ^ 0x55]) + whole[at + 1 :]
        (tmp_path / "bad.zip").write_bytes(whole[:at] + rest)
        try:
            target.restore(tmp_path / "bad.zip", replace=True)
        except CorrelatorError as error:
            assert "Nothing was changed" in str(error)
            refused += 1
        else:
            assert contents(target.url) == saved[1]
    assert refused > 2


def test_the_commands_move_a_store_and_a_missing_file_makes_no_store(saved, store_url, tmp_path):
    def run(*words):
        return CliRunner().invoke(main, [*map(str, words), "--format", "json"])

    assert json.loads(run("restore", saved[0], "--store", store_url).stdout)["claims"] == 3
    assert json.loads(run("backup", tmp_path / "again.zip", "--store", store_url).stdout)["reports"] == 1
    refused = run("restore", tmp_path / "absent.zip", "--store", tmp_path / "new")
    assert (refused.exit_code, "There is no file" in refused.stderr) == (1, True)
    assert not (tmp_path / "new").exists()
