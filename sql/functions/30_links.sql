-- Reading links and their claims.

CREATE OR REPLACE VIEW correlations AS
SELECT l.source_id, l.target_id, l.relation_type, l.family,
       CASE l.sign WHEN 1 THEN '+' WHEN -1 THEN '-' ELSE '?' END AS sign,
       l.evidence, l.strength, l.first_date, l.last_date, l.until, l.verified, l.contested,
       (SELECT name FROM objects WHERE graph_id = l.graph_id AND id = l.source_id) AS source,
       (SELECT name FROM objects WHERE graph_id = l.graph_id AND id = l.target_id) AS target,
       (SELECT name FROM collections WHERE id = l.graph_id) AS collection
FROM links AS l;

-- The claims, in any document, from one object of a graph to another. OFFSET 0 keeps each step an index
-- lookup: statistics know nothing of a graph or a table that was loaded a moment ago.
CREATE FUNCTION claims_between(graph integer, source bigint, target bigint) RETURNS SETOF claims
LANGUAGE sql STABLE AS $$
    SELECT c.*
    FROM (SELECT source UNION ALL SELECT key_id FROM merged_keys WHERE graph_id = graph AND object_id = source) AS s (id),
         (SELECT target UNION ALL SELECT key_id FROM merged_keys WHERE graph_id = graph AND object_id = target) AS t (id),
         LATERAL (SELECT * FROM claims WHERE source_key = s.id AND target_key = t.id OFFSET 0) AS c
$$;
