-- The factors that depend on the whole graph or on the date, applied when reading. They are the twins of
-- the Python in correlator/ranking, which gives the formulas; the walkers' contract tests hold them equal.

-- A graph, its clock, and the weight of each factor.
CREATE TYPE ranking AS (
    graph integer, now date, undated date, half_life float8,
    evidence float8, activity float8, power float8, strength float8,
    specificity float8, coherence float8, relevance float8
);

CREATE FUNCTION link_age(last_date date, until date, verified boolean, now date, undated date) RETURNS float8
LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN until <= now THEN 'infinity'::float8
                WHEN verified THEN 0
                ELSE greatest(now - coalesce(last_date, undated), 0) END
$$;

-- The next two return a table only so that the planner inlines them.
CREATE FUNCTION link_activity(r ranking, source bigint, target bigint, age float8) RETURNS TABLE (activity float8)
LANGUAGE sql STABLE AS $$
    SELECT (0.2::float8 + 0.8::float8 * 2::float8 ^ -least(age / r.half_life, 100))
           * CASE WHEN reverse.youngest IS NULL THEN 0.8::float8 WHEN reverse.youngest < r.half_life THEN 1 ELSE 0.9 END
    FROM (SELECT min(link_age(last_date, until, verified, r.now, r.undated)) AS youngest FROM links
          WHERE graph_id = r.graph AND source_id = target AND target_id = source AND NOT undirected) AS reverse
$$;

CREATE FUNCTION ranked_object(graph integer, object_id bigint)
RETURNS TABLE (name text, power float8, estimated boolean, specificity float8, generic boolean,
               links_out integer, links_in integer)
LANGUAGE sql STABLE AS $$
    SELECT o.name,
           CASE WHEN o.power > 0 THEN 0.1::float8 + 0.9::float8 * ln(1 + o.power) / greatest(1e-300, ln(1 + (
                    SELECT max(power) FROM objects
                    WHERE graph_id = graph AND coalesce(type, '') = coalesce(o.type, '') AND power IS NOT NULL)))
                WHEN o.power = 0 THEN 0.1
                WHEN o.named THEN 0.4::float8 + 0.3::float8 * o.evidence_out / (o.evidence_out + 5)
                ELSE 0.5 END,
           o.named AND o.power IS NULL,
           CASE WHEN o.power IS NOT NULL OR o.links_out + o.links_in <= 2 THEN 1
                ELSE 1 / (1 + 0.1::float8 * ln((o.links_out + o.links_in - 1)::float8)) END,
           o.generic, o.links_out, o.links_in
    FROM objects AS o WHERE o.graph_id = graph AND o.id = object_id
    OFFSET 0
$$;

CREATE FUNCTION coherence(cause links, effect links, generic boolean) RETURNS float8
LANGUAGE sql IMMUTABLE AS $$
    SELECT CASE WHEN cause.imported OR effect.imported THEN 1::float8
                WHEN NOT cause.target_countries && effect.source_countries THEN 0
                WHEN cause.chunk_ids && effect.chunk_ids THEN 1
                WHEN generic THEN 0
                WHEN cause.verified OR effect.verified THEN 1
                WHEN cause.document_ids && effect.document_ids THEN 0.7
                ELSE 0.4::float8 * (0.25::float8 + 0.75::float8 * 2::float8 ^ -least(100,
                    CASE WHEN cause.last_date IS NULL OR effect.last_date IS NULL THEN 365
                         ELSE greatest(0, effect.first_date - cause.last_date,
                                       2 * (cause.first_date - effect.last_date)) END / 365::float8)) END
$$;

-- The links from one object to another, each with all four of its factors and their weighted product.
CREATE FUNCTION ranked_links(r ranking, source bigint, target bigint)
RETURNS TABLE (link links, age float8, activity float8, power float8, weight float8, source_name text, target_name text,
               source_estimated boolean, target_estimated boolean, target_specificity float8, target_generic boolean)
LANGUAGE sql STABLE AS $$
    SELECT l, a.age, f.activity, p.power,
           l.evidence ^ r.evidence * f.activity ^ r.activity * p.power ^ r.power * l.strength ^ r.strength,
           s.name, t.name, s.estimated, t.estimated, t.specificity, t.generic
    FROM links AS l, ranked_object(r.graph, source) AS s, ranked_object(r.graph, target) AS t,
         LATERAL (SELECT link_age(l.last_date, l.until, l.verified, r.now, r.undated)) AS a (age),
         LATERAL (SELECT sqrt(s.power * t.power)) AS p (power),
         link_activity(r, source, target, a.age) AS f
    WHERE l.graph_id = r.graph AND l.source_id = source AND l.target_id = target
    OFFSET 0
$$;

-- The objects that steer both ends, or are steered by both, with the product of their best links to each.
CREATE FUNCTION shared_neighbours(r ranking, firsts bigint[], seconds bigint[], top integer)
RETURNS TABLE (driver boolean, id bigint, name text, potential float8)
LANGUAGE plpgsql STABLE
SET search_path = correlator SET plan_cache_mode = force_generic_plan SET jit = off
SET enable_seqscan = off SET enable_bitmapscan = off
AS $$
#variable_conflict use_column
BEGIN
    RETURN QUERY
    WITH touch AS (
        SELECT l.driver, l.id, array_agg(DISTINCT e.id) FILTER (WHERE e.first) AS first_ids,
               array_agg(DISTINCT e.id) FILTER (WHERE NOT e.first) AS second_ids
        FROM (SELECT unnest(firsts), true UNION ALL SELECT unnest(seconds), false) AS e (id, first), LATERAL (
            SELECT true, source_id FROM links WHERE graph_id = r.graph AND target_id = e.id
            UNION ALL
            SELECT false, target_id FROM links WHERE graph_id = r.graph AND source_id = e.id
        ) AS l (driver, id)
        WHERE l.id <> ALL (firsts || seconds)
        GROUP BY 1, 2
        HAVING bool_or(e.first) AND NOT bool_and(e.first)
    ),
    weighed AS (
        SELECT t.driver, t.id, o.name, to_char(
                   (SELECT max(weight) FROM unnest(t.first_ids) AS e, ranked_links(
                        r, CASE WHEN t.driver THEN t.id ELSE e END, CASE WHEN t.driver THEN e ELSE t.id END))
                   * (SELECT max(weight) FROM unnest(t.second_ids) AS e, ranked_links(
                        r, CASE WHEN t.driver THEN t.id ELSE e END, CASE WHEN t.driver THEN e ELSE t.id END))
                   * o.specificity ^ r.specificity, '9.99999999999EEEE')::float8 AS potential
        FROM touch AS t, ranked_object(r.graph, t.id) AS o
        WHERE NOT o.generic
    )
    SELECT w.driver, w.id, w.name COLLATE "default", w.potential
    FROM (SELECT *, row_number() OVER (PARTITION BY driver ORDER BY potential DESC, name COLLATE "C", id) AS place
          FROM weighed) AS w
    WHERE w.place <= top ORDER BY w.place;
END $$;
