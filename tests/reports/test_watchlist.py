from pathlib import Path

import pytest

from correlator.model.errors import CorrelatorError
from correlator.reports.watchlist import read_watchlist, resolve_day

ENTRY = '[[watch]]\nname = "Żegluga"\nquery = "Jak ceny paliw wpływają na żeglugę śródlądową?"\n'


def read(text, encoding="utf-8"):
    Path("list.toml").write_bytes(text.encode(encoding))
    return read_watchlist(Path("list.toml"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_a_watchlist_is_read_as_windows_saves_it(encoding):
    watchlist = read(ENTRY.replace("\n", "\r\n"), encoding)
    assert (watchlist.name, watchlist.watch[0].name, watchlist.watch[0].expect) == (
        "list",
        "Żegluga",
        "direct",
    )


def test_short_forms_mean_the_same_as_long_ones():
    short = read(f'ingest = "news"\ngaps = 5\ngroups = "hr"\nsince = 2024\n{ENTRY}expect = "None"')
    long = read(
        f'groups = ["hr"]\nsince = "2024"\n[[ingest]]\npath = "news"\n[gaps]\ntop = 5\n{ENTRY}expect = "none"'
    )
    assert short == long


@pytest.mark.parametrize(
    "written", ["14.03.2024", "3/14/24", "14 March 2024", "14 marca 2024 r.", "20240314"]
)
def test_a_date_may_be_spelled_as_in_a_table(written):
    assert str(resolve_day(read(f'since = "{written}"\n{ENTRY}').since)) == "2024-03-14"


def test_paths_start_at_the_watchlists_folder(tmp_path):
    (tmp_path / "a.toml").write_text('ingest = ["news"]\ngaps = 1\ndeliver.files = "out/a.md"')
    watchlist = read_watchlist(tmp_path / "a.toml")
    assert [watchlist.ingest[0].path, *watchlist.deliver.files] == [
        str(tmp_path / "news"),
        str(tmp_path / "out/a.md"),
    ]


@pytest.mark.parametrize(
    ("line", "key", "remedy"),
    [
        ('expct = "none"', "expct", "Did you mean 'expect'?"),
        ('expect = "linked"', "expect", "'direct', 'connected' or 'none'"),
        ("sign = 1", "sign", "'+' or '-'"),
        ("min_potential = 5", "min_potential", "less than or equal to 1"),
        ("min_potential = nan", "min_potential", "nan"),
        ("max_age_days = true", "max_age_days", "a whole number"),
        ('as_of = "01/02/2024"', "as_of", "2024-06-30"),
        ("since = 2025\nas_of = 2024", "since", "after as_of"),
        ('filters = { colour = "red" }', "filters", "categories"),
        ('groups = [""]', "groups", "must be names"),
        ('ingest = ["news"]', "ingest", "Move it above"),
    ],
)
def test_a_mistake_names_the_file_the_entry_and_the_key(line, key, remedy):
    with pytest.raises(CorrelatorError) as raised:
        read(f'[[watch]]\nname = "First"\nquery = "Why?"\n{ENTRY}{line}')
    assert str(raised.value).startswith(f"list.toml: watch 2 ('Żegluga'), key '{key}': ")
    assert remedy in str(raised.value)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("gaps =\xa05", r"line 1.*gaps =\\xa05"),
        ("", "nothing to report"),
        ("[[watch]\n", "list.toml cannot be read as TOML.*line 1"),
        ('[[watch]]\nname = "A"', r"watch 1 \('A'\), key 'query': It is missing"),
        (
            '[[watch]]\nname = "A"\nquery = "SEARCH objects[name="',
            r"(?s)watch 1 \('A'\), key 'query'.*column",
        ),
        ('watch = ["Why?"]', "watch 1, key 'watch': It must be a table"),
        (ENTRY + ENTRY, "watch 2 .* Watch 1 has the same name"),
        (ENTRY.replace("watch", "watches"), "Did you mean 'watch'"),
        ('gaps = "many"', r"\[gaps\], key 'top': It must be a whole number"),
        ('gaps = 1\n[deliver]\nemail = "a@b.org, c@d.org"', r"\[deliver\], key 'email'.*not one address"),
        ('gaps = 1\n[deliver]\nfiles = "a.pdf"', r"\[deliver\], key 'files'.*\.html"),
        ('gaps = 1\n[[ingest]]\nfolder = "a"', "ingest 1, key 'path': It is missing"),
    ],
)
def test_a_faulty_file_is_refused_with_the_cause(text, message):
    with pytest.raises(CorrelatorError, match=message):
        read(text)


def test_all_mistakes_are_listed_at_once():
    with pytest.raises(CorrelatorError) as raised:
        read(f'{ENTRY}sign = "up"\n[[watch]]\nquery = "Why?"')
    assert len(str(raised.value).splitlines()) == 2
