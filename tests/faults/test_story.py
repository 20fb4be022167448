from correlator import Correlator
from tests.faults.readings import tell


def test_through_a_random_history_nothing_denied_is_read_and_nothing_kept_is_lost(store_url, tmp_path):
    with Correlator(store_url) as kb:
        story, readings = tell(kb, tmp_path, seed=0, steps=50, ways_per_step=1)
    assert story.model.denied(0) and set(readings.answered) == set(readings.ways)
