-- Objects and links as one scope sees them, derived from claims and verdicts.
--
-- A graph whose id is a collection's id is the owner's: every write brings it up to date.
-- Any other scope gets a graph with a negative id on first use, valid for one version.

CREATE SEQUENCE scoped_graph_ids AS integer INCREMENT -1 CYCLE;

CREATE TABLE scoped_graphs (
    id integer PRIMARY KEY DEFAULT nextval('scoped_graph_ids'),
    collection_id integer NOT NULL,
    version uuid NOT NULL,
    scope_hash text NOT NULL,
    built_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE objects (
    graph_id integer NOT NULL,
    id bigint NOT NULL,
    name text COLLATE "C" NOT NULL,
    -- Every key that resolves to this object, its own id among them.
    key_ids bigint[] NOT NULL,
    -- The name first, then other spellings and aliases, all folded.
    names text[] NOT NULL,
    -- Folded, as are domain, features and the attributes' keys and values.
    type text,
    domain text,
    system_class text,
    features text[] NOT NULL,
    attributes jsonb NOT NULL,
    power float8,
    named boolean NOT NULL,
    generic boolean NOT NULL,
    -- Whether any table names it, as against texts alone.
    imported boolean NOT NULL,
    links_out integer NOT NULL,
    links_in integer NOT NULL,
    evidence_out float8 NOT NULL,
    PRIMARY KEY (graph_id, id)
);
CREATE INDEX ON objects USING gin (names) WITH (fastupdate = off);
CREATE INDEX ON objects (graph_id, coalesce(type, ''), power) WHERE power IS NOT NULL;
CREATE INDEX ON objects (graph_id) WHERE named;

-- The keys that aliases or merges gave to another object. Any other key is its object's id.
CREATE TABLE merged_keys (
    graph_id integer NOT NULL,
    key_id bigint NOT NULL,
    object_id bigint NOT NULL,
    PRIMARY KEY (graph_id, key_id)
);
CREATE INDEX ON merged_keys (graph_id, object_id);

CREATE TABLE links (
    source_id bigint NOT NULL,
    target_id bigint NOT NULL,
    evidence float8 NOT NULL,
    strength float8 NOT NULL,
    graph_id integer NOT NULL,
    first_date date,
    last_date date,
    until date,
    sign smallint NOT NULL, -- 1, -1, or 0 for not stated
    verified boolean NOT NULL,
    contested boolean NOT NULL,
    imported boolean NOT NULL,
    undirected boolean NOT NULL,
    relation_type text COLLATE "C" NOT NULL,
    family text NOT NULL,
    -- Where the supporting claims stand. Null for an imported link, which joins any other.
    chunk_ids bigint[],
    document_ids bigint[]
);
CREATE INDEX ON links (graph_id, source_id, target_id);
CREATE INDEX ON links (graph_id, target_id, source_id);
CREATE INDEX ON links (graph_id, until) WHERE until IS NOT NULL;
