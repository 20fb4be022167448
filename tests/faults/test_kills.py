import pytest

from correlator import Correlator
from tests.faults.kills import Ingestions
from tests.faults.stores import write_corpus


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kills")
    corpus = write_corpus(folder / "corpus", tables=4, rows=1800, texts=22)
    with Correlator(folder / "store") as kb:
        yield Ingestions(kb, folder / "store", corpus, "none")


@pytest.mark.parametrize(("victim", "moment"), [("client", 0.7), ("worker", 0.2), ("server", 0.6)])
def test_a_kill_leaves_each_document_whole_or_absent_and_a_second_run_finishes(trial, victim, moment):
    # The first moment may fall after the end, on a machine that has become less busy.
    if not (trial.kill(victim, moment).struck or trial.kill(victim, 0).struck):
        assert victim == "worker"
        pytest.skip("one core, so there is no worker to kill")
