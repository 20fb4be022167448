-- Run before any migration: make the schema unless an administrator has, and find pgvector in any schema.
DO $$
BEGIN
    IF to_regnamespace('correlator') IS NULL THEN
        CREATE SCHEMA correlator;
    END IF;
    PERFORM set_config('search_path', 'correlator, ' || extnamespace::regnamespace, true)
    FROM pg_extension WHERE extname = 'vector';
END $$;
