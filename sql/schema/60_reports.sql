-- Runs of watchlists, and what the next run is compared with.
-- These name their collection, since a watchlist may run before anything has been ingested.

CREATE TABLE report_runs (
    id bigint PRIMARY KEY,
    collection text NOT NULL,
    watchlist text NOT NULL,
    -- The groups whose documents the run could read. Null if it read as the owner.
    groups text[],
    -- The documents that it quotes, pairwise, so that restricting one hides the run.
    quoted_paths text[] NOT NULL,
    quoted_names text[] NOT NULL,
    started_at timestamptz NOT NULL,
    status text NOT NULL,
    watches integer NOT NULL,
    flags integer NOT NULL,
    report text NOT NULL,
    -- Orders runs that start within one second.
    saved_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX ON report_runs (collection, watchlist, saved_at);

-- One row for each entry of a watchlist, and one for its top gaps.
CREATE TABLE watch_baselines (
    collection text NOT NULL,
    -- A hash of the watchlist's name and the entry's name, query and scope.
    key bigint NOT NULL,
    -- Pinned by the first run.
    pattern text,
    -- Set only by a run that was delivered everywhere, so that a failed one swallows no change.
    seen jsonb,
    seen_at timestamptz,
    PRIMARY KEY (collection, key)
);
