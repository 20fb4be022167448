-- The walk: a recursive CTE that finds the best paths of exactly `length` links.
--
-- It is exact, and three things keep it small. It starts from the end with fewer links. It meets in the
-- middle: the last object but one must be a neighbour of the far end. And every factor is at most 1, so a
-- trail is dropped once even the best continuation could not reach `least_potential`; callers take the
-- lengths in turn and pass on the potential of the last place so far.
CREATE FUNCTION paths_of_length(
    r ranking,
    length integer,
    -- Null is an open end. A match is negative where the object moves against the thing asked about.
    sources bigint[], source_matches float8[], targets bigint[], target_matches float8[],
    top integer,
    least_potential float8 DEFAULT 0,
    -- One place goes to each 'path', 'source', 'target' or 'bridge'.
    per text DEFAULT 'path',
    types text[] DEFAULT NULL, signs integer[] DEFAULT NULL, via bigint[] DEFAULT NULL, avoid bigint[] DEFAULT '{}',
    -- These may end a path, but not lie inside it.
    ends_only bigint[] DEFAULT '{}'
) RETURNS TABLE (potential float8, object_ids bigint[], names text[], relation_types text[])
LANGUAGE plpgsql STABLE
SET search_path = correlator SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off SET work_mem = '64MB'
AS $$
#variable_conflict use_column
DECLARE
    graph CONSTANT integer := r.graph;
    backward boolean := sources IS NULL AND targets IS NOT NULL;
    starts bigint[]; start_matches float8[]; ends bigint[]; end_matches float8[];
    near bigint[];      -- the neighbours of the ends
    best_power float8;  -- the most that the graph's power can give a link
    best_last float8;   -- the most that a last link, with its end's match, can give
BEGIN
    IF sources IS NOT NULL AND targets IS NOT NULL THEN
        backward := (SELECT sum(links_in) FROM objects WHERE graph_id = graph AND id = ANY (targets))
                  < (SELECT sum(links_out) FROM objects WHERE graph_id = graph AND id = ANY (sources));
    END IF;
    IF backward THEN
        starts := targets; start_matches := target_matches; ends := sources; end_matches := source_matches;
    ELSE
        starts := sources; start_matches := source_matches; ends := targets; end_matches := target_matches;
    END IF;
    best_power := CASE WHEN EXISTS (SELECT FROM objects WHERE graph_id = graph AND power IS NOT NULL) THEN 1
                       WHEN EXISTS (SELECT FROM objects WHERE graph_id = graph AND named) THEN 0.7
                       ELSE 0.5 END::float8 ^ r.power;
    best_last := best_power;
    IF ends IS NOT NULL AND length > 1 THEN
        SELECT array_agg(l.other), best_power * max(l.evidence ^ r.evidence * l.strength ^ r.strength * abs(e.match) ^ r.relevance)
        INTO near, best_last
        FROM unnest(ends, end_matches) AS e (id, match), LATERAL (
            SELECT source_id, evidence, strength FROM links WHERE NOT backward AND graph_id = graph AND target_id = e.id
            UNION ALL
            SELECT target_id, evidence, strength FROM links WHERE backward AND graph_id = graph AND source_id = e.id
        ) AS l (other, evidence, strength);
        IF near IS NULL THEN
            RETURN;
        END IF;
    END IF;

    RETURN QUERY
    WITH RECURSIVE trail AS (
        SELECT length AS remaining, s.id, o.power, 1::float8 AS damping, false AS generic,
               CASE WHEN backward THEN o.links_in ELSE o.links_out END AS degree, NULL::links AS link,
               abs(s.match) ^ r.relevance AS potential, sign(s.match)::integer AS sign, via IS NULL AS passed,
               ARRAY[s.id] AS ids, ARRAY[o.name] COLLATE "C" AS names, '{}'::text[] COLLATE "C" AS relations
        FROM (SELECT * FROM unnest(starts, start_matches)
              UNION ALL
              SELECT id, 1 FROM objects WHERE starts IS NULL AND graph_id = graph) AS s (id, match),
             ranked_object(graph, s.id) AS o
        WHERE s.id <> ALL (avoid)

        UNION ALL

        SELECT t.remaining - 1, step.id, o.power, o.specificity ^ r.specificity, o.generic,
               CASE WHEN backward THEN o.links_in ELSE o.links_out END, step.link,
               longer.potential, t.sign * (step.link).sign, t.passed OR (t.remaining > 1 AND step.id = ANY (via)),
               CASE WHEN backward THEN step.id || t.ids ELSE t.ids || step.id END,
               CASE WHEN backward THEN o.name || t.names ELSE t.names || o.name END,
               CASE WHEN backward THEN (step.link).relation_type || t.relations
                    ELSE t.relations || (step.link).relation_type END
        FROM trail AS t,
        LATERAL (
            -- What the next link must weigh, and whether to look up the few objects that it may reach
            -- instead of reading all the links of a hub.
            SELECT least_potential / (t.potential * t.damping * CASE t.remaining
                       WHEN 1 THEN 1 WHEN 2 THEN best_last ELSE best_last * best_power END) AS needed,
                   CASE WHEN t.remaining = 1 THEN t.degree > cardinality(ends)
                        WHEN t.remaining = 2 THEN t.degree > 4 * cardinality(near) END IS TRUE AS look_up
            WHERE t.remaining > 0 OFFSET 0
        ) AS plan,
        LATERAL (
            SELECT l.id, l.link, l.stored
            FROM (
                SELECT target_id, l, evidence ^ r.evidence * strength ^ r.strength FROM links AS l
                WHERE NOT backward AND NOT plan.look_up AND graph_id = graph AND source_id = t.id
                  AND (ends IS NULL OR t.remaining <> 2 OR target_id IN (SELECT unnest(near)))
                UNION ALL
                SELECT source_id, l, evidence ^ r.evidence * strength ^ r.strength FROM links AS l
                WHERE backward AND NOT plan.look_up AND graph_id = graph AND target_id = t.id
                  AND (ends IS NULL OR t.remaining <> 2 OR source_id IN (SELECT unnest(near)))
                UNION ALL
                SELECT other, l, evidence ^ r.evidence * strength ^ r.strength
                FROM (SELECT DISTINCT unnest(CASE t.remaining WHEN 1 THEN ends ELSE near END)) AS others (other),
                LATERAL (SELECT * FROM links WHERE graph_id = graph
                         AND source_id = CASE WHEN backward THEN other ELSE t.id END
                         AND target_id = CASE WHEN backward THEN t.id ELSE other END OFFSET 0) AS found,
                LATERAL (SELECT found::links) AS whole (l)
                WHERE plan.look_up
            ) AS l (id, link, stored)
            WHERE plan.needed <= best_power AND l.stored * best_power >= plan.needed
              AND l.id <> ALL (t.ids) AND l.id <> ALL (avoid) AND (t.remaining = 1 OR l.id <> ALL (ends_only))
              AND (types IS NULL OR (l.link).relation_type = ANY (types) OR (l.link).family = ANY (types))
              AND (t.passed OR t.remaining = 3 OR (t.remaining = 2 AND l.id = ANY (via)))
              AND (t.remaining > 1 OR ends IS NULL OR plan.look_up OR l.id IN (SELECT unnest(ends)))
              AND (t.remaining > 1 OR ends IS NOT NULL OR signs IS NULL OR t.sign * (l.link).sign = ANY (signs))
            OFFSET 0
        ) AS step,
        ranked_object(graph, step.id) AS o,
        LATERAL (
            SELECT step.stored * f.activity ^ r.activity * sqrt(t.power * o.power) ^ r.power AS weight,
                   CASE WHEN t.remaining = length THEN 1
                        WHEN backward THEN coherence(step.link, t.link, t.generic)
                        ELSE coherence(t.link, step.link, t.generic) END AS coherence
            FROM link_activity(r, (step.link).source_id, (step.link).target_id, link_age(
                (step.link).last_date, (step.link).until, (step.link).verified, r.now, r.undated)) AS f
            OFFSET 0
        ) AS weighed,
        LATERAL (SELECT t.potential * t.damping * weighed.weight * weighed.coherence ^ r.coherence) AS longer (potential)
        WHERE weighed.coherence > 0 AND weighed.weight >= plan.needed
    ),
    path AS (
        SELECT to_char(t.potential * abs(e.match) ^ r.relevance, '9.99999999999EEEE')::float8 AS potential,
               t.ids, t.names, t.relations
        FROM trail AS t, LATERAL (SELECT coalesce(end_matches[array_position(ends, t.id)], 1)) AS e (match)
        WHERE t.remaining = 0 AND (signs IS NULL OR t.sign * sign(e.match)::integer = ANY (signs))
    ),
    best AS (
        SELECT DISTINCT ON (place) path.*
        FROM path, generate_series(2, CASE per WHEN 'bridge' THEN length ELSE 2 END) AS bridge,
             LATERAL (SELECT CASE per WHEN 'path' THEN ids WHEN 'source' THEN ids[:1]
                                      WHEN 'target' THEN ids[length + 1:] ELSE ids[bridge:bridge] END) AS places (place)
        ORDER BY place, potential DESC, names, ids, relations
    )
    SELECT best.potential, best.ids, best.names COLLATE "default", best.relations COLLATE "default" FROM best
    ORDER BY best.potential DESC, best.names, best.ids, best.relations
    LIMIT top;
END $$;

-- For psql: the best paths between two named objects in the owner's graph, at the default weights.
--     SELECT * FROM correlator.find_paths('Russia', 'Armenia');
-- A null name is an open end.
CREATE OR REPLACE FUNCTION find_paths(
    source text, target text, depth integer DEFAULT 3, top integer DEFAULT 10, collection text DEFAULT 'default'
) RETURNS TABLE (objects text[], relation_types text[], potential float8)
LANGUAGE plpgsql STABLE SET search_path = correlator AS $$
DECLARE
    graph integer := (SELECT id FROM collections WHERE name = collection);
    dates date[] := ARRAY(SELECT DISTINCT unnest(claim_dates) FROM documents WHERE collection_id = graph ORDER BY 1);
    ended date := (SELECT max(until) FROM links WHERE graph_id = graph AND until <= current_date AND dates <> '{}');
    now date := coalesce((SELECT max(d) FROM unnest(dates || ended) AS d WHERE d <= current_date), current_date);
    r ranking := ROW(graph, now, coalesce(dates[(cardinality(dates) + 1) / 2], now), 365, 1, 1, 1, 1, 1, 1, 1);
    sources bigint[] := objects_named(graph, source);
    targets bigint[] := objects_named(graph, target);
    per text := CASE WHEN target IS NULL THEN 'target' WHEN source IS NULL THEN 'source' ELSE 'path' END;
    found jsonb := '[]';
BEGIN
    IF depth NOT BETWEEN 1 AND 3 THEN
        RAISE 'depth must be 1, 2 or 3, not %', depth;
    END IF;
    FOR length IN 1..depth LOOP
        SELECT coalesce(jsonb_agg(to_jsonb(kept)), '[]') INTO found FROM (
            SELECT * FROM (
                SELECT DISTINCT ON (CASE per WHEN 'path' THEN p.ids WHEN 'source' THEN p.ids[:1]
                                             ELSE p.ids[cardinality(p.ids):] END) p.*
                FROM (
                    SELECT * FROM jsonb_to_recordset(found) AS (potential float8, ids bigint[], names text[], relations text[])
                    UNION ALL
                    SELECT * FROM paths_of_length(
                        r, length, sources, array_fill(1::float8, ARRAY[coalesce(cardinality(sources), 0)]),
                        targets, array_fill(1::float8, ARRAY[coalesce(cardinality(targets), 0)]), top,
                        coalesce((found -> (top - 1) ->> 'potential')::float8 * (1 - 1e-11), 0), per)
                ) AS p
                ORDER BY CASE per WHEN 'path' THEN p.ids WHEN 'source' THEN p.ids[:1] ELSE p.ids[cardinality(p.ids):] END,
                         p.potential DESC, p.names COLLATE "C"
            ) AS best ORDER BY best.potential DESC, best.names COLLATE "C" LIMIT top
        ) AS kept;
    END LOOP;
    RETURN QUERY SELECT p.names, p.relations, p.potential
    FROM jsonb_to_recordset(found) AS p (potential float8, names text[], relations text[]);
END $$;

CREATE FUNCTION objects_named(graph integer, given text) RETURNS bigint[]
LANGUAGE sql STABLE STRICT SET search_path = correlator AS $$
    SELECT ARRAY(SELECT id FROM objects WHERE graph_id = graph AND names @> ARRAY[lower(given)]
                 UNION SELECT id FROM objects WHERE graph_id = graph AND name = given)
$$;

-- Let a hand-written query find the links with no search path, where the name is free and we may use it.
-- The view checks its caller's own rights, so a role that may read `public` gains nothing.
DO $$
BEGIN
    CREATE VIEW public.correlations WITH (security_invoker) AS SELECT * FROM correlator.correlations;
EXCEPTION WHEN duplicate_table OR insufficient_privilege OR invalid_schema_name THEN
    NULL;
END $$;
