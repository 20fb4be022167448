-- What users ingested. Claims are the truth; everything in 30_links.sql is derived from them.

CREATE TABLE store (
    id uuid PRIMARY KEY DEFAULT gen_random_uuid()
);
INSERT INTO store DEFAULT VALUES;

CREATE TABLE collections (
    id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    name text NOT NULL UNIQUE,
    -- Drawn anew by every write. It is random, not counted, so that a copied or restored store
    -- can never reach a version that a cache of another history bears.
    version uuid NOT NULL DEFAULT gen_random_uuid()
);

-- One row for each file or in-memory source. The fingerprint is set once all its documents are stored.
CREATE TABLE files (
    collection_id integer NOT NULL REFERENCES collections,
    relative_path text NOT NULL,
    origin text NOT NULL,
    content_hash text NOT NULL,
    fingerprint text,
    -- The options that the user gave, such as access groups. They hold until others are given.
    labels jsonb NOT NULL,
    PRIMARY KEY (collection_id, relative_path)
);
CREATE INDEX ON files (collection_id, origin);

CREATE TABLE documents (
    id bigint PRIMARY KEY,
    collection_id integer NOT NULL REFERENCES collections,
    relative_path text NOT NULL,
    name text NOT NULL,
    kind text NOT NULL CHECK (kind IN ('text', 'table')),
    title text,
    category text,
    language text,
    date date,
    metadata jsonb NOT NULL,
    reliability float8 NOT NULL,
    access text[] NOT NULL,
    coverage text,
    fingerprint text NOT NULL,
    claim_count integer NOT NULL,
    claim_dates date[] NOT NULL
);
CREATE INDEX ON documents (collection_id, relative_path);
CREATE INDEX ON documents (collection_id, name);

CREATE TABLE texts (
    document_id bigint PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
    text text NOT NULL,
    page_starts integer[] NOT NULL
);

CREATE TABLE chunks (
    id bigint PRIMARY KEY,
    document_id bigint NOT NULL REFERENCES documents ON DELETE CASCADE,
    ordinal integer NOT NULL,
    start integer NOT NULL,
    page integer,
    text text NOT NULL,
    -- Its words without endings, to find the passages that mention both ends of a gap.
    roots text[] COLLATE "C" NOT NULL,
    UNIQUE (document_id, ordinal)
);
CREATE INDEX ON chunks USING gin (roots) WITH (gin_pending_list_limit = 512);

-- The next three tables take millions of rows by COPY, so they have no foreign keys: a check for each
-- row would double the time. The writer removes their rows with the document.

-- What one document says about one object. key_id is the hash of the object's key.
CREATE TABLE descriptions (
    document_id bigint NOT NULL,
    key_id bigint NOT NULL,
    name text NOT NULL,
    aliases text[] NOT NULL,
    type text,
    domain text,
    system_class text,
    features text[] NOT NULL,
    attributes jsonb NOT NULL,
    power float8,
    named boolean NOT NULL,
    generic boolean NOT NULL,
    declared boolean NOT NULL,
    PRIMARY KEY (document_id, key_id)
);
CREATE INDEX ON descriptions (key_id);

-- A document's word that the key alias_id is another name for the key key_id.
CREATE TABLE aliases (
    document_id bigint NOT NULL,
    key_id bigint NOT NULL,
    alias_id bigint NOT NULL,
    PRIMARY KEY (document_id, key_id, alias_id)
);
CREATE INDEX ON aliases (key_id);
CREATE INDEX ON aliases (alias_id);

CREATE TABLE claims (
    id bigint NOT NULL,
    document_id bigint NOT NULL,
    source_key bigint NOT NULL,
    target_key bigint NOT NULL,
    chunk_id bigint,
    confidence float8 NOT NULL,
    strength float8,
    date date,
    until date,
    start integer,
    page integer,
    row_number integer,
    verified boolean NOT NULL,
    undirected boolean NOT NULL,
    relation_type text NOT NULL,
    family text NOT NULL,
    sign text NOT NULL,
    stance text NOT NULL,
    rule text NOT NULL,
    context text,
    quote text
);
CREATE INDEX ON claims (document_id);
CREATE INDEX ON claims (source_key, target_key);
CREATE INDEX ON claims (target_key);
