import threading
from concurrent.futures import ThreadPoolExecutor

from correlator import Correlator, User
from tests.faults.stores import contents, empty

WRITERS, VERSIONS = 4, 5


def write(kb, folder, writer, version):
    """Replace a writer's one chain, and its say on links that all writers share."""
    middle = f"middle {writer} {version}"
    rows = [f"start {writer},{middle},v{version}", f"{middle},end {writer},v{version}"]
    rows += [f"shared {(n + writer) % 6},shared {(n + version) % 6 + 6},w{writer}" for n in range(6)]
    path = folder / f"{writer}.csv"
    path.write_text("\n".join(["source,target,quote", *rows]))
    assert not kb.ingest(path, access=["team"] if writer % 2 else []).failed


def test_four_writers_and_eight_readers_never_deadlock_or_see_half_a_write(store_url, tmp_path):
    finished = threading.Event()

    def writing(writer):
        with Correlator(store_url) as own:
            for version in range(1, VERSIONS):
                write(own, tmp_path, writer, version)

    def reading(reader):
        user, engine = User("ann") if reader % 2 else None, ("postgres", "memory", None)[reader % 3]
        writer, seen = reader // 2, []
        pattern = f'SEARCH objects[name="start {writer}"] -> RELATION[] -> objects[name="end {writer}"]'
        with Correlator(store_url) as own:
            while True:
                last = finished.is_set()
                found = own.find_correlations(pattern, user=user, engine=engine, budget=600)
                if user and writer % 2:
                    assert found.status == "unknown"
                else:
                    (path,) = found.paths
                    seen.append(int(path.objects[1].split()[-1]))
                    assert [each.quote for link in path.links for each in link.evidence] == [
                        f"v{seen[-1]}"
                    ] * 2
                if last:
                    assert seen == sorted(seen) and seen[-1:] in ([], [VERSIONS - 1])
                    return
                finished.wait(0.05)

    with Correlator(store_url) as kb, ThreadPoolExecutor(12) as threads:
        for writer in range(WRITERS):
            write(kb, tmp_path, writer, 0)
        readers = [threads.submit(reading, reader) for reader in range(8)]
        try:
            list(threads.map(writing, range(WRITERS)))
        finally:
            finished.set()
        for reader in readers:
            reader.result()

        def owners_store():
            write(kb, tmp_path, 0, VERSIONS)
            held = contents(store_url)
            return (
                held["claims"],
                held["documents"],
                kb.find_correlations("SEARCH objects[] -> RELATION[] -> objects[]", top=99).to_dict(),
            )

        together = owners_store()
        empty(store_url)
        for writer in range(WRITERS):
            write(kb, tmp_path, writer, VERSIONS - 1)
        assert owners_store() == together


def test_many_users_can_be_the_first_to_open_a_store(store_url):
    def count(_):
        with Correlator(store_url) as kb:
            return kb.status().documents

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(count, range(4))) == [0] * 4
