-- What passage search derives from chunks. Ingestion writes none of it: `embed` or the first search does.

CREATE TABLE chunk_words (
    chunk_id bigint PRIMARY KEY REFERENCES chunks ON DELETE CASCADE,
    -- The checksums of its stemmed words and its title's, four bytes each.
    terms bytea NOT NULL,
    -- The keys of the named things that it mentions. A mention is never an influence link.
    mentions text[] NOT NULL
);
CREATE INDEX ON chunk_words USING gin (mentions);

-- Vectors from different models cannot be compared, so a collection has one model.
CREATE TABLE embedders (
    collection_id integer PRIMARY KEY REFERENCES collections,
    name text NOT NULL,
    dimensions integer NOT NULL
);

-- A collection gets its own partial HNSW index, embeddings_hnsw_<id>, once it is large enough to need one.
CREATE TABLE embeddings (
    chunk_id bigint PRIMARY KEY REFERENCES chunks ON DELETE CASCADE,
    collection_id integer NOT NULL,
    embedding halfvec NOT NULL
);

CREATE TABLE searches (
    id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    asked_at timestamptz NOT NULL DEFAULT now(),
    collection text NOT NULL,
    user_name text,
    question text NOT NULL,
    search_params jsonb NOT NULL,
    user_query text,
    hits integer NOT NULL
);
