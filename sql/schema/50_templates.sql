-- Saved, named document filters.
CREATE TABLE templates (
    id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    collection_id integer NOT NULL REFERENCES collections,
    name text NOT NULL,
    filters jsonb NOT NULL,
    UNIQUE (collection_id, name)
);
