-- Every evidence pack that `ask` gave. One that failed closed is also its escalation record.
CREATE TABLE packs (
    trace_id uuid PRIMARY KEY,
    collection text NOT NULL,
    asked_at timestamptz NOT NULL,
    -- Both are null when the owner asked.
    user_name text,
    groups text[],
    -- Every document that the pack or its trace draws on.
    document_ids bigint[] NOT NULL,
    escalated boolean NOT NULL,
    pack jsonb NOT NULL
);
CREATE INDEX ON packs (collection, asked_at) WHERE escalated;
