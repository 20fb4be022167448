import pytest

from correlator.readers.files import read_file
from correlator.readers.options import ReadOptions


@pytest.fixture
def read(tmp_path):
    """Save some content under a name, and read it."""

    def save_and_read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(path, ReadOptions(**options))

    return save_and_read
