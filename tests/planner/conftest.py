import pytest

from correlator import Correlator
from tests.planner.library import fill


@pytest.fixture(scope="package")
def library(shared_url, tmp_path_factory):
    with Correlator(shared_url, collection="planner") as kb:
        fill(kb, tmp_path_factory.mktemp("library"))
        yield kb
