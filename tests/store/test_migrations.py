"""A store of the first release opens whole. ``store-1.0.sql`` is a pg_dump of one, and never changes."""

from pathlib import Path

import psycopg
import pytest

from correlator import Correlator, User

_SCHEMA = """
    SELECT concat_ws(' ', table_name, column_name, udt_name, is_nullable, column_default, collation_name)
    FROM information_schema.columns WHERE table_schema = 'correlator'
    UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'correlator'
        AND NOT starts_with(indexname, 'embeddings_hnsw_') -- Each large collection gets one.
    UNION ALL SELECT concat_ws(' ', proname, proconfig, prosrc) FROM pg_proc WHERE pronamespace = 'correlator'::regnamespace
    ORDER BY 1"""


@pytest.fixture
def migrated(store_url):
    with psycopg.connect(store_url) as connection:
        connection.execute("CREATE EXTENSION vector")
        connection.execute(Path(__file__).with_name("store-1.0.sql").read_bytes())
    with Correlator(store_url, create=False) as kb:
        yield kb


def test_it_answers_and_takes_new_documents(migrated):
    [path] = migrated.find_correlations("How does drought affect unrest?", user=User("guest")).paths
    assert (path.objects, path.links[0].verified) == (["drought", "food prices", "unrest"], True)
    assert (len(migrated.documents()), len(migrated.templates()), len(migrated.runs())) == (4, 1, 1)
    migrated.ingest(text="Unrest reduced tourism.")
    assert migrated.find_correlations("How does food prices affect tourism?").status == "indirect"


def test_it_ends_with_the_schema_of_a_new_store(migrated, kb):
    """This fails when a file in sql/schema is edited where a migration is due."""

    def schema(url):
        with psycopg.connect(url) as connection:
            return connection.execute(_SCHEMA).fetchall()

    assert schema(migrated.url) == schema(kb.url)
