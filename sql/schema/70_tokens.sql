-- Who may call the server. A token is 256 random bits, so one round of SHA-256 hides it well enough.
-- It names its collection, since it may be made before anything has been ingested.

CREATE TABLE tokens (
    hash text PRIMARY KEY,
    id text NOT NULL UNIQUE,
    user_name text NOT NULL,
    collection text NOT NULL,
    groups text[] NOT NULL,
    can_write boolean NOT NULL,
    created date NOT NULL DEFAULT current_date
);
