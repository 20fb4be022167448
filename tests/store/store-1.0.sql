SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA correlator;


CREATE TYPE correlator.ranking AS (
	graph integer,
	now date,
	undated date,
	half_life double precision,
	evidence double precision,
	activity double precision,
	power double precision,
	strength double precision,
	specificity double precision,
	coherence double precision,
	relevance double precision
);


SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE correlator.claims (
    id bigint NOT NULL,
    document_id bigint NOT NULL,
    source_key bigint NOT NULL,
    target_key bigint NOT NULL,
    chunk_id bigint,
    confidence double precision NOT NULL,
    strength double precision,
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


CREATE FUNCTION correlator.claims_between(graph integer, source bigint, target bigint) RETURNS SETOF correlator.claims
    LANGUAGE sql STABLE
    AS $$
    SELECT c.*
    FROM (SELECT source UNION ALL SELECT key_id FROM merged_keys WHERE graph_id = graph AND object_id = source) AS s (id),
         (SELECT target UNION ALL SELECT key_id FROM merged_keys WHERE graph_id = graph AND object_id = target) AS t (id),
         LATERAL (SELECT * FROM claims WHERE source_key = s.id AND target_key = t.id OFFSET 0) AS c
$$;


CREATE TABLE correlator.links (
    source_id bigint NOT NULL,
    target_id bigint NOT NULL,
    evidence double precision NOT NULL,
    strength double precision NOT NULL,
    graph_id integer NOT NULL,
    first_date date,
    last_date date,
    until date,
    sign smallint NOT NULL,
    verified boolean NOT NULL,
    contested boolean NOT NULL,
    imported boolean NOT NULL,
    undirected boolean NOT NULL,
    relation_type text NOT NULL COLLATE pg_catalog."C",
    family text NOT NULL,
    chunk_ids bigint[],
    document_ids bigint[]
);


CREATE FUNCTION correlator.coherence(cause correlator.links, effect correlator.links, generic boolean) RETURNS double precision
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE WHEN cause.imported OR effect.imported OR cause.chunk_ids && effect.chunk_ids THEN 1::float8
                WHEN generic THEN 0
                WHEN cause.verified OR effect.verified THEN 1
                WHEN cause.document_ids && effect.document_ids THEN 0.7
                ELSE 0.4::float8 * (0.25::float8 + 0.75::float8 * 2::float8 ^ -least(100,
                    CASE WHEN cause.last_date IS NULL OR effect.last_date IS NULL THEN 365
                         ELSE greatest(0, effect.first_date - cause.last_date,
                                       2 * (cause.first_date - effect.last_date)) END / 365::float8)) END
$$;


CREATE FUNCTION correlator.find_paths(source text, target text, depth integer DEFAULT 3, top integer DEFAULT 10, collection text DEFAULT 'default'::text) RETURNS TABLE(objects text[], relation_types text[], potential double precision)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'correlator'
    AS $$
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


CREATE FUNCTION correlator.link_activity(r correlator.ranking, source bigint, target bigint, age double precision) RETURNS TABLE(activity double precision)
    LANGUAGE sql STABLE
    AS $$
    SELECT (0.2::float8 + 0.8::float8 * 2::float8 ^ -least(age / r.half_life, 100))
           * CASE WHEN reverse.youngest IS NULL THEN 0.8::float8 WHEN reverse.youngest < r.half_life THEN 1 ELSE 0.9 END
    FROM (SELECT min(link_age(last_date, until, verified, r.now, r.undated)) AS youngest FROM links
          WHERE graph_id = r.graph AND source_id = target AND target_id = source AND NOT undirected) AS reverse
$$;


CREATE FUNCTION correlator.link_age(last_date date, until date, verified boolean, now date, undated date) RETURNS double precision
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT CASE WHEN until <= now THEN 'infinity'::float8
                WHEN verified THEN 0
                ELSE greatest(now - coalesce(last_date, undated), 0) END
$$;


CREATE FUNCTION correlator.name_words(names text[]) RETURNS tsvector
    LANGUAGE sql IMMUTABLE COST 1000 PARALLEL SAFE
    AS $$
    SELECT array_to_tsvector(array_remove(string_to_array(translate(
        left(array_to_string(names, ' '), 100000),
        'ąćęłńóśźż-–—/\,;:()[]{}<>"“”„''`_+#&*=!?@|',
        'acelnoszz                                '
    ), ' '), ''))
$$;


CREATE FUNCTION correlator.objects_named(graph integer, given text) RETURNS bigint[]
    LANGUAGE sql STABLE STRICT
    SET search_path TO 'correlator'
    AS $$
    SELECT ARRAY(SELECT id FROM objects WHERE graph_id = graph AND names @> ARRAY[lower(given)]
                 UNION SELECT id FROM objects WHERE graph_id = graph AND name = given)
$$;


CREATE FUNCTION correlator.paths_of_length(r correlator.ranking, length integer, sources bigint[], source_matches double precision[], targets bigint[], target_matches double precision[], top integer, least_potential double precision DEFAULT 0, per text DEFAULT 'path'::text, types text[] DEFAULT NULL::text[], signs integer[] DEFAULT NULL::integer[], via bigint[] DEFAULT NULL::bigint[], avoid bigint[] DEFAULT '{}'::bigint[], ends_only bigint[] DEFAULT '{}'::bigint[]) RETURNS TABLE(potential double precision, object_ids bigint[], names text[], relation_types text[])
    LANGUAGE plpgsql STABLE
    SET search_path TO 'correlator'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
    SET work_mem TO '64MB'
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


CREATE FUNCTION correlator.ranked_links(r correlator.ranking, source bigint, target bigint) RETURNS TABLE(link correlator.links, age double precision, activity double precision, power double precision, weight double precision, source_name text, target_name text, source_estimated boolean, target_estimated boolean, target_specificity double precision, target_generic boolean)
    LANGUAGE sql STABLE
    AS $$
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


CREATE FUNCTION correlator.ranked_object(graph integer, object_id bigint) RETURNS TABLE(name text, power double precision, estimated boolean, specificity double precision, generic boolean, links_out integer, links_in integer)
    LANGUAGE sql STABLE
    AS $$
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


CREATE FUNCTION correlator.shared_neighbours(r correlator.ranking, firsts bigint[], seconds bigint[], top integer) RETURNS TABLE(driver boolean, id bigint, name text, potential double precision)
    LANGUAGE plpgsql STABLE
    SET search_path TO 'correlator'
    SET plan_cache_mode TO 'force_generic_plan'
    SET jit TO 'off'
    SET enable_seqscan TO 'off'
    SET enable_bitmapscan TO 'off'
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


CREATE TABLE correlator.alembic_version (
    version_num character varying(32) NOT NULL
);


CREATE TABLE correlator.aliases (
    document_id bigint NOT NULL,
    key_id bigint NOT NULL,
    alias_id bigint NOT NULL
);


CREATE TABLE correlator.chunk_words (
    chunk_id bigint NOT NULL,
    terms bytea NOT NULL,
    mentions text[] NOT NULL
);


CREATE TABLE correlator.chunks (
    id bigint NOT NULL,
    document_id bigint NOT NULL,
    ordinal integer NOT NULL,
    start integer NOT NULL,
    page integer,
    text text NOT NULL,
    roots text[] NOT NULL COLLATE pg_catalog."C"
);


CREATE TABLE correlator.collections (
    id integer NOT NULL,
    name text NOT NULL,
    version uuid DEFAULT gen_random_uuid() NOT NULL
);


ALTER TABLE correlator.collections ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME correlator.collections_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE correlator.objects (
    graph_id integer NOT NULL,
    id bigint NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    key_ids bigint[] NOT NULL,
    names text[] NOT NULL,
    type text,
    domain text,
    system_class text,
    features text[] NOT NULL,
    attributes jsonb NOT NULL,
    power double precision,
    named boolean NOT NULL,
    generic boolean NOT NULL,
    imported boolean NOT NULL,
    links_out integer NOT NULL,
    links_in integer NOT NULL,
    evidence_out double precision NOT NULL
);


CREATE VIEW correlator.correlations AS
 SELECT source_id,
    target_id,
    relation_type,
    family,
        CASE sign
            WHEN 1 THEN '+'::text
            WHEN '-1'::integer THEN '-'::text
            ELSE '?'::text
        END AS sign,
    evidence,
    strength,
    first_date,
    last_date,
    until,
    verified,
    contested,
    ( SELECT objects.name
           FROM correlator.objects
          WHERE ((objects.graph_id = l.graph_id) AND (objects.id = l.source_id))) AS source,
    ( SELECT objects.name
           FROM correlator.objects
          WHERE ((objects.graph_id = l.graph_id) AND (objects.id = l.target_id))) AS target,
    ( SELECT collections.name
           FROM correlator.collections
          WHERE (collections.id = l.graph_id)) AS collection
   FROM correlator.links l
  WHERE (graph_id > 0);


CREATE TABLE correlator.descriptions (
    document_id bigint NOT NULL,
    key_id bigint NOT NULL,
    name text NOT NULL,
    aliases text[] NOT NULL,
    type text,
    domain text,
    system_class text,
    features text[] NOT NULL,
    attributes jsonb NOT NULL,
    power double precision,
    named boolean NOT NULL,
    generic boolean NOT NULL,
    declared boolean NOT NULL
);


CREATE TABLE correlator.documents (
    id bigint NOT NULL,
    collection_id integer NOT NULL,
    relative_path text NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    title text,
    category text,
    language text,
    date date,
    metadata jsonb NOT NULL,
    reliability double precision NOT NULL,
    access text[] NOT NULL,
    coverage text,
    fingerprint text NOT NULL,
    claim_count integer NOT NULL,
    claim_dates date[] NOT NULL,
    CONSTRAINT documents_kind_check CHECK ((kind = ANY (ARRAY['text'::text, 'table'::text])))
);


CREATE TABLE correlator.embedders (
    collection_id integer NOT NULL,
    name text NOT NULL,
    dimensions integer NOT NULL
);


CREATE TABLE correlator.embeddings (
    chunk_id bigint NOT NULL,
    collection_id integer NOT NULL,
    embedding public.halfvec NOT NULL
);


CREATE TABLE correlator.files (
    collection_id integer NOT NULL,
    relative_path text NOT NULL,
    origin text NOT NULL,
    content_hash text NOT NULL,
    fingerprint text,
    labels jsonb NOT NULL
);


CREATE TABLE correlator.merged_keys (
    graph_id integer NOT NULL,
    key_id bigint NOT NULL,
    object_id bigint NOT NULL
);


CREATE TABLE correlator.name_vectors (
    id bigint NOT NULL,
    embedding public.vector NOT NULL
);


CREATE TABLE correlator.packs (
    trace_id uuid NOT NULL,
    collection text NOT NULL,
    asked_at timestamp with time zone NOT NULL,
    user_name text,
    groups text[],
    document_ids bigint[] NOT NULL,
    escalated boolean NOT NULL,
    pack jsonb NOT NULL
);


CREATE TABLE correlator.report_runs (
    id bigint NOT NULL,
    collection text NOT NULL,
    watchlist text NOT NULL,
    groups text[],
    quoted_paths text[] NOT NULL,
    quoted_names text[] NOT NULL,
    started_at timestamp with time zone NOT NULL,
    status text NOT NULL,
    watches integer NOT NULL,
    flags integer NOT NULL,
    report text NOT NULL,
    saved_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);


CREATE SEQUENCE correlator.scoped_graph_ids
    AS integer
    START WITH -1
    INCREMENT BY -1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
    CYCLE;


CREATE TABLE correlator.scoped_graphs (
    id integer DEFAULT nextval('correlator.scoped_graph_ids'::regclass) NOT NULL,
    collection_id integer NOT NULL,
    version uuid NOT NULL,
    scope_hash text NOT NULL,
    built_at timestamp with time zone DEFAULT now() NOT NULL
);


CREATE TABLE correlator.searches (
    id bigint NOT NULL,
    asked_at timestamp with time zone DEFAULT now() NOT NULL,
    collection text NOT NULL,
    user_name text,
    question text NOT NULL,
    search_params jsonb NOT NULL,
    user_query text,
    hits integer NOT NULL
);


ALTER TABLE correlator.searches ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME correlator.searches_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE correlator.store (
    id uuid DEFAULT gen_random_uuid() NOT NULL
);


CREATE TABLE correlator.templates (
    id integer NOT NULL,
    collection_id integer NOT NULL,
    name text NOT NULL,
    filters jsonb NOT NULL
);


ALTER TABLE correlator.templates ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME correlator.templates_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE correlator.texts (
    document_id bigint NOT NULL,
    text text NOT NULL,
    page_starts integer[] NOT NULL
);


CREATE TABLE correlator.tokens (
    hash text NOT NULL,
    id text NOT NULL,
    user_name text NOT NULL,
    collection text NOT NULL,
    groups text[] NOT NULL,
    can_write boolean NOT NULL,
    created date DEFAULT CURRENT_DATE NOT NULL
);


CREATE TABLE correlator.verdicts (
    id integer NOT NULL,
    collection_id integer NOT NULL,
    kind text NOT NULL,
    source_keys bigint[] NOT NULL,
    target_keys bigint[] NOT NULL,
    source text NOT NULL,
    target text,
    relation_type text,
    claim_id bigint,
    value text,
    made_by text NOT NULL,
    made_at timestamp with time zone DEFAULT now() NOT NULL,
    note text,
    undone_by text,
    undone_at timestamp with time zone,
    CONSTRAINT verdicts_kind_check CHECK ((kind = ANY (ARRAY['verify'::text, 'reject'::text, 'sign'::text, 'merge'::text, 'separate'::text, 'alias'::text, 'power'::text])))
);


ALTER TABLE correlator.verdicts ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME correlator.verdicts_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


CREATE TABLE correlator.watch_baselines (
    collection text NOT NULL,
    key bigint NOT NULL,
    pattern text,
    seen jsonb,
    seen_at timestamp with time zone
);


INSERT INTO correlator.alembic_version VALUES ('0001');


INSERT INTO correlator.aliases VALUES (1701339692541668054, 4191959334308828130, 8769533732703498473);


INSERT INTO correlator.chunk_words VALUES (5599168993172736450, '\x', '{}');
INSERT INTO correlator.chunk_words VALUES (6625149776063327625, '\xad8a52b7492b2786012b9c95d2a30878', '{zegluga}');


INSERT INTO correlator.chunks VALUES (6625149776063327625, 4303222961777763463, 0, 0, NULL, 'The rains failed. Żegluga	\N ''so''
\.', '{failed,n,rain,so,the,żeglug}');
INSERT INTO correlator.chunks VALUES (5599168993172736450, 4303222961777763463, 1, 37, NULL, '%s', '{s}');


INSERT INTO correlator.claims VALUES (6271488542753106328, 7990752264505140378, 6936557392231375495, 4191959334308828130, NULL, 1, 0.3333333333333333, '2024-03-01', NULL, NULL, NULL, 1, false, false, 'control', 'control', '+', 'asserted', 'table', NULL, NULL);
INSERT INTO correlator.claims VALUES (7998667693272342484, 7990752264505140378, 8769533732703498473, 2714944929394601401, NULL, 1, 0.3333333333333333, '2024-03-01', NULL, NULL, NULL, 2, false, false, 'control', 'control', '+', 'asserted', 'table', NULL, NULL);
INSERT INTO correlator.claims VALUES (6429868703320090444, 7006491919635007348, 6936557392231375495, 2714944929394601401, NULL, 1, NULL, NULL, NULL, NULL, NULL, 1, false, false, 'control', 'control', '?', 'asserted', 'table', NULL, NULL);


INSERT INTO correlator.collections OVERRIDING SYSTEM VALUE VALUES (1, 'default', 'b5f53ef9-84cf-4161-9d9f-c274798ac746');


INSERT INTO correlator.descriptions VALUES (7990752264505140378, 2714944929394601401, 'unrest', '{}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, false);
INSERT INTO correlator.descriptions VALUES (7990752264505140378, 4191959334308828130, 'food prices', '{}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, false);
INSERT INTO correlator.descriptions VALUES (7990752264505140378, 6936557392231375495, 'drought', '{}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, false);
INSERT INTO correlator.descriptions VALUES (7990752264505140378, 8769533732703498473, 'food costs', '{}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, false);
INSERT INTO correlator.descriptions VALUES (1701339692541668054, 4191959334308828130, 'food prices', '{"food costs"}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, true);
INSERT INTO correlator.descriptions VALUES (7006491919635007348, 2714944929394601401, 'unrest', '{}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, false);
INSERT INTO correlator.descriptions VALUES (7006491919635007348, 6936557392231375495, 'drought', '{}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, false);


INSERT INTO correlator.documents VALUES (7990752264505140378, 1, 'links', 'links', 'table', NULL, NULL, NULL, NULL, '{}', 1, '{}', NULL, 'b7b539ff0c0f7fb404505efd209e219c', 2, '{2024-03-01}');
INSERT INTO correlator.documents VALUES (1701339692541668054, 1, 'objects', 'objects', 'table', NULL, NULL, NULL, NULL, '{}', 1, '{}', NULL, '89762bf83ccd598711e29809d40bf2c2', 0, '{}');
INSERT INTO correlator.documents VALUES (7006491919635007348, 1, 'closed', 'closed', 'table', NULL, NULL, NULL, NULL, '{}', 1, '{staff}', NULL, '04341efee22db1b51768fc8629405e09', 1, '{}');
INSERT INTO correlator.documents VALUES (4303222961777763463, 1, 'note', 'note', 'text', NULL, NULL, 'en', NULL, '{"Żegluga\t\\N ''so''\n\\.\n%s": 1}', 1, '{}', NULL, 'c1f8127840816df7d4bb43c8c8a4554a', 0, '{}');


INSERT INTO correlator.embedders VALUES (1, 'ibm-granite/granite-embedding-107m-multilingual', 384);


INSERT INTO correlator.embeddings VALUES (5599168993172736450, 1, '[-0.015136719,0.046051025,-0.026000977,0.06488037,0.049438477,0.0231781,0.07788086,0.027572632,0.048309326,-0.047088623,-0.036193848,0.03665161,0.027801514,0.026290894,-0.017044067,0.035125732,-0.0090789795,-0.0019950867,0.047729492,-0.0063972473,0.0046539307,0.07116699,0.042053223,0.012397766,-0.19494629,0.078063965,0.052703857,-0.007205963,0.043395996,0.04031372,0.06439209,0.030441284,-0.005142212,-0.10998535,0.017990112,0.06512451,0.047576904,0.010696411,0.008079529,0.068237305,0.023788452,-0.03111267,0.07116699,0.026779175,0.03540039,-0.07861328,0.048339844,0.05316162,0.024047852,-0.028442383,0.050567627,0.03427124,0.03869629,0.057250977,-0.04510498,0.0715332,0.080078125,-0.033325195,0.023849487,0.054016113,-0.019744873,0.07299805,0.009315491,0.042938232,0.043426514,-0.081970215,-0.02154541,-0.00024843216,0.081970215,0.060821533,0.034454346,0.02758789,-0.0065841675,0.01335907,0.005996704,0.090148926,0.031311035,0.027450562,0.012550354,0.040161133,0.06518555,0.016357422,0.054473877,0.10437012,0.032958984,0.13171387,-0.042816162,-0.03555298,0.10247803,0.039916992,0.03741455,-0.0099487305,0.038330078,0.008918762,-0.018707275,0.00356102,-0.1776123,0.01789856,0.033477783,0.0042686462,0.043823242,0.06567383,0.003929138,0.018096924,0.023147583,0.01977539,0.11248779,0.008781433,0.1026001,0.021316528,0.10809326,-0.043945312,-0.0052337646,0.035003662,0.02609253,0.05480957,0.043884277,-0.009979248,0.061920166,0.03778076,0.034423828,0.056762695,0.008682251,0.04147339,-0.018356323,-0.01713562,-0.016677856,0.019226074,-0.00566864,-0.030319214,0.06677246,0.025177002,0.062072754,-0.030929565,0.009819031,-0.045410156,0.068847656,0.0256958,-0.17602539,0.018936157,0.017211914,0.018981934,0.045776367,-0.0010089874,-0.114868164,0.045043945,-0.027297974,-0.019226074,-0.04827881,-0.039794922,0.015060425,-0.03451538,0.044067383,-0.0004146099,0.02659607,0.026611328,0.031311035,0.0070495605,0.036315918,0.059417725,-0.027740479,0.0146484375,0.00031781197,0.050628662,0.020736694,-0.029067993,0.05026245,0.12756348,0.06921387,-0.03591919,0.054351807,0.0423584,0.01109314,-0.0435791,-0.035461426,0.02810669,0.033081055,0.0058135986,0.043792725,0.020812988,-0.055114746,0.0064964294,-0.0018615723,0.06890869,-0.004714966,0.07702637,0.03237915,-0.08886719,0.08105469,0.07910156,-0.01675415,0.078308105,-0.014183044,0.016983032,-0.021438599,0.027816772,0.005634308,0.17712402,0.031036377,0.012504578,0.038635254,-0.00020313263,0.019485474,-0.0637207,-0.008117676,0.041290283,0.03555298,-0.010223389,-0.033172607,-0.066223145,-0.0039520264,-0.020629883,0.04522705,0.023269653,0.050048828,-0.009506226,0.009246826,0.022216797,0.037841797,-0.014625549,-0.032409668,0.041259766,0.029418945,0.056427002,0.0009264946,0.052520752,0.037231445,-0.06088257,-0.011672974,0.0011539459,0.059814453,0.027130127,0.011711121,0.0071487427,0.029586792,-0.11987305,0.017562866,0.002986908,0.043670654,-0.00065660477,0.0496521,-0.03591919,0.047210693,-0.006778717,0.04815674,-0.05206299,0.053222656,0.04434204,-0.00541687,0.06738281,0.076538086,0.010566711,0.049621582,0.021835327,0.05810547,0.07537842,-0.014907837,0.05807495,0.0015077591,0.020858765,0.06774902,-0.032470703,0.047851562,0.016113281,0.107666016,-0.008628845,0.09838867,0.016983032,0.05505371,0.0236969,0.023712158,-0.015029907,0.033172607,-0.0075912476,-0.00089883804,0.018844604,0.10723877,0.024978638,0.029174805,0.026062012,0.1361084,-0.07287598,-0.0025157928,0.00894928,0.03652954,0.018325806,-0.048797607,-0.0055160522,0.078186035,-0.050567627,0.02508545,-0.034484863,0.02027893,-0.014091492,-0.0066719055,0.02784729,0.040893555,0.014472961,0.01625061,0.017913818,0.06359863,0.003293991,-0.005680084,0.07623291,0.18127441,0.016998291,0.008110046,0.013267517,0.085998535,0.07348633,-0.021530151,0.0029201508,0.050323486,-0.01033783,0.040924072,0.06262207,-0.12658691,0.0068473816,0.05895996,0.091674805,-0.0012435913,0.0019330978,-0.011070251,0.010627747,0.01927185,0.033111572,0.014282227,-0.06500244,0.0158844,0.030303955,0.053497314,-0.033996582,0.08270264,0.07885742,-0.09063721,0.018371582,-0.039916992,0.044555664,0.07550049,0.02507019,0.04815674,0.023773193,-0.0014352798,0.021865845,0.009399414,0.029464722,-0.07171631,-0.010284424,-0.010505676,0.03112793,0.04534912,0.025970459,0.050842285,-0.13391113,0.004337311,0.023544312,-0.0030708313,0.016036987,0.020523071,0.0803833,-0.1081543,0.004196167,0.03591919,-0.060668945,0.07373047,0.02204895,0.051696777,-0.025497437,0.019256592,0.019424438,0.06237793,-0.068725586,0.10864258,0.10675049,-0.009605408,0.017974854,-0.08319092,-0.012886047,0.032562256,-0.003921509,0.025405884,-0.014472961,-0.032318115,0.029754639]');
INSERT INTO correlator.embeddings VALUES (6625149776063327625, 1, '[0.014816284,0.079956055,0.02670288,0.038391113,0.023132324,0.016998291,0.020828247,0.06530762,0.013214111,-0.05847168,-0.010864258,0.02760315,0.02520752,0.0063095093,-0.024429321,0.051757812,-0.018615723,0.011062622,0.04421997,0.03137207,0.079956055,0.021438599,0.024841309,0.056243896,-0.19311523,0.03656006,0.07531738,0.007865906,0.0993042,-0.015686035,0.012084961,-0.0072898865,0.072509766,-0.060272217,-0.023986816,0.04763794,0.0019683838,0.0076408386,0.008079529,0.0154953,-0.00095796585,-0.038146973,0.028427124,0.033203125,0.01638794,-0.024734497,0.06185913,0.095703125,-0.034118652,-0.008651733,0.05343628,0.0027217865,0.033813477,0.026977539,-0.030197144,0.01902771,0.11584473,0.048461914,0.081604004,0.061035156,-0.0014638901,0.020462036,0.06390381,0.07232666,0.09844971,-0.103393555,0.009490967,-0.0019702911,0.047668457,0.091918945,-0.008224487,-0.04019165,-0.01828003,0.030349731,0.03741455,0.13354492,0.018829346,0.012046814,0.004673004,0.03062439,0.04827881,-0.040985107,0.037475586,0.06744385,0.014122009,0.17333984,0.03262329,0.032592773,-0.03050232,0.081726074,-0.027038574,-0.037139893,0.048706055,0.057891846,0.05078125,0.011489868,-0.2163086,0.008300781,0.071777344,0.024002075,0.020751953,0.026107788,0.04714966,0.02003479,0.006587982,0.036834717,0.082336426,0.06335449,-0.03363037,0.035614014,0.11706543,-0.043670654,0.010360718,-0.008033752,0.046081543,0.0970459,0.01499939,0.099487305,0.04031372,0.03552246,0.00749588,0.029724121,0.030670166,-0.0067825317,-0.012535095,-0.022079468,-0.068237305,0.035125732,0.0023345947,0.046081543,0.060180664,0.015792847,0.0463562,0.00022888184,0.053527832,-0.033111572,0.026275635,0.020690918,-0.087524414,0.027893066,0.0036888123,-0.008682251,0.010894775,0.019485474,-0.05291748,0.03756714,0.02154541,-0.01776123,0.011871338,-0.020309448,0.02619934,-0.007827759,0.09863281,0.057739258,0.048217773,0.027832031,0.06793213,0.028915405,0.006034851,-0.006515503,-0.022781372,0.041503906,-0.009414673,0.010215759,-0.012825012,0.0758667,0.028549194,-0.020263672,0.07116699,0.027297974,-0.017791748,0.012367249,-0.014572144,0.017333984,-0.022201538,0.04663086,-0.0034770966,0.033721924,0.024963379,0.074645996,-0.037719727,-0.004508972,0.066101074,0.05532837,0.033294678,0.040008545,0.03945923,-0.11590576,-0.022628784,0.057159424,0.041931152,0.03189087,0.038513184,-0.027175903,-0.040893555,-0.018569946,0.06982422,0.026931763,0.05734253,0.05618286,0.014205933,0.0039749146,0.018569946,-0.03640747,-0.012275696,0.06903076,0.036865234,0.020599365,0.04840088,0.0043296814,-0.031158447,0.0008254051,0.031433105,0.01235199,-0.013763428,0.04675293,-0.0041007996,0.04196167,-0.020950317,0.027648926,0.11071777,0.017974854,0.011543274,0.02998352,0.0006799698,0.08074951,0.1237793,-0.08880615,0.029037476,-0.0075569153,0.05166626,0.049224854,0.051086426,-0.042999268,0.06573486,-0.1303711,0.05581665,0.06512451,-0.01626587,0.007972717,0.00093984604,-0.017822266,0.013763428,0.009788513,-0.03277588,0.001499176,0.028625488,0.009414673,0.0077171326,0.027511597,0.034973145,0.02053833,-0.0070266724,0.018692017,0.013122559,-0.06359863,0.042541504,0.03881836,0.068237305,0.014778137,0.020843506,0.02305603,0.05014038,0.05822754,-0.0073280334,0.007987976,0.10510254,0.005054474,0.009246826,-0.021957397,-0.009277344,-0.003873825,-0.13720703,0.03845215,-0.011833191,-0.0052948,0.12902832,0.0055885315,0.045776367,0.14013672,0.03439331,-0.0019235611,0.024993896,0.01109314,-0.045959473,-0.0076675415,-0.034729004,0.04748535,0.033935547,-0.07196045,0.07421875,-0.059661865,-0.009437561,-0.0129470825,0.0048217773,0.025680542,0.02545166,-0.00093460083,0.040527344,0.006324768,0.0043182373,0.021652222,0.034423828,0.11138916,0.13903809,-0.018005371,0.017868042,0.017608643,-0.019744873,0.012840271,-0.0044021606,0.0027332306,-0.015899658,0.07336426,0.06939697,0.061828613,-0.06137085,0.058258057,0.035369873,-0.007385254,0.0042419434,0.08892822,0.18774414,0.023483276,0.055511475,0.012962341,-0.008605957,-0.036590576,0.0056648254,-0.0050735474,-0.008483887,-0.046081543,0.06951904,0.045837402,-0.01524353,0.023498535,-0.061553955,0.036224365,-0.017578125,-0.0023651123,0.030395508,0.04815674,0.10522461,0.031463623,-0.056030273,0.07574463,-0.13269043,0.028152466,0.0054092407,-0.012039185,0.005596161,-0.015037537,0.020889282,-0.05441284,0.019714355,0.00039219856,-0.012451172,0.06665039,0.066833496,0.044891357,-0.15368652,0.047943115,0.04534912,-0.024261475,0.03427124,0.013893127,0.0357666,-0.101501465,0.06237793,0.0524292,0.036254883,-0.011665344,0.014694214,0.07751465,-7.0929527e-06,0.02319336,-0.02670288,0.03930664,0.03765869,0.0209198,0.06842041,-0.05316162,-0.066711426,-0.017669678]');


INSERT INTO correlator.files VALUES (1, 'links', 'python:links', 'c2a90efa692a6405bff2a9650618b5f12130ffa8d32d27601051e1460fe1c221', 'af6e2779a5500377b5ab96f8f60a133e', '{}');
INSERT INTO correlator.files VALUES (1, 'objects', 'python:objects', 'a8debdd734d71d581e966456335701d88d73063fbbfba082ae56c0a35b6acc5f', '5e3e56c7945751aefc64445823ebd005', '{}');
INSERT INTO correlator.files VALUES (1, 'closed', 'python:closed', '50af33a76362dac31798dd0fc962b56c244edd45af3ee015f48d02e1d94fbf99', '50e2db301f89d06e5aca40d382aabdfd', '{"access": ["staff"]}');
INSERT INTO correlator.files VALUES (1, 'note', 'python:note', '28a4b79c65fd0bf65fc143437ab95aa9629a5eb8eefdad920160191b6d0ece42', '887ba5a59d0086e58f3a246b94b3773e', '{"metadata": {"Żegluga\t\\N ''so''\n\\.\n%s": 1}}');


INSERT INTO correlator.links VALUES (4191959334308828130, 2714944929394601401, 0.45, 0.3333333333333333, 1, '2024-03-01', '2024-03-01', NULL, 1, false, false, true, false, 'control', 'control', NULL, NULL);
INSERT INTO correlator.links VALUES (6936557392231375495, 2714944929394601401, 0.45, 1, 1, NULL, NULL, NULL, 0, false, false, true, false, 'control', 'control', NULL, NULL);
INSERT INTO correlator.links VALUES (4191959334308828130, 2714944929394601401, 0.45, 0.3333333333333333, -1, '2024-03-01', '2024-03-01', NULL, 1, false, false, true, false, 'control', 'control', NULL, NULL);
INSERT INTO correlator.links VALUES (6936557392231375495, 4191959334308828130, 0.45, 0.3333333333333333, -1, '2024-03-01', '2024-03-01', NULL, 1, false, false, true, false, 'control', 'control', NULL, NULL);
INSERT INTO correlator.links VALUES (6936557392231375495, 4191959334308828130, 0.9500000000000001, 0.3333333333333333, 1, '2024-03-01', '2024-03-01', NULL, 1, true, false, true, false, 'control', 'control', NULL, NULL);


INSERT INTO correlator.merged_keys VALUES (-1, 8769533732703498473, 4191959334308828130);
INSERT INTO correlator.merged_keys VALUES (1, 8769533732703498473, 4191959334308828130);


INSERT INTO correlator.objects VALUES (1, 2714944929394601401, 'unrest', '{2714944929394601401}', '{unrest}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, true, 0, 2, 0);
INSERT INTO correlator.objects VALUES (-1, 2714944929394601401, 'unrest', '{2714944929394601401}', '{unrest}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, true, 0, 1, 0);
INSERT INTO correlator.objects VALUES (-1, 4191959334308828130, 'food prices', '{4191959334308828130,8769533732703498473}', '{"food prices","food costs"}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, true, 1, 1, 0.45);
INSERT INTO correlator.objects VALUES (-1, 6936557392231375495, 'drought', '{6936557392231375495}', '{drought}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, true, 1, 0, 0.45);
INSERT INTO correlator.objects VALUES (1, 4191959334308828130, 'food prices', '{4191959334308828130,8769533732703498473}', '{"food prices","food costs"}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, true, 1, 1, 0.45);
INSERT INTO correlator.objects VALUES (1, 6936557392231375495, 'drought', '{6936557392231375495}', '{drought}', NULL, NULL, NULL, '{}', '{}', NULL, false, false, true, 2, 0, 1.4);


INSERT INTO correlator.packs VALUES ('3e34d274-f53a-411d-b555-a8590e460a4c', 'default', '2026-12-25 07:25:14.055701+00', NULL, NULL, '{4303222961777763463,7990752264505140378,7006491919635007348}', false, '{"mode": "normal", "paths": [{"sign": "?", "links": [{"date": null, "sign": "?", "active": true, "source": "drought", "target": "unrest", "factors": {"power": 0.5, "activity": 0.8, "evidence": 0.45, "strength": 1.0}, "evidence": [{"row": 1, "date": null, "page": null, "sign": "?", "quote": null, "stance": "asserted", "against": false, "context": null, "chunk_id": null, "claim_id": "c-593b7b84cdcba74c", "document": "closed", "relative_path": "closed"}], "verified": false, "contested": false, "documents": 1, "source_id": "o-60439a32600fa287", "target_id": "o-25ad6c0765502db9", "witnesses": 1, "undirected": false, "relation_type": "control"}], "effect": "?", "factors": {"power": 0.5, "activity": 0.8, "evidence": 0.45, "strength": 1.0, "coherence": 1.0, "relevance": 1.0, "specificity": 1.0}, "objects": ["drought", "unrest"], "assembled": false, "potential": 0.18, "object_ids": ["o-60439a32600fa287", "o-25ad6c0765502db9"], "estimated_power": []}, {"sign": "+", "links": [{"date": "2024-03-01", "sign": "+", "active": true, "source": "drought", "target": "food prices", "factors": {"power": 0.5, "activity": 0.8, "evidence": 0.9500000000000001, "strength": 0.3333333333333333}, "evidence": [{"row": 1, "date": "2024-03-01", "page": null, "sign": "+", "quote": null, "stance": "asserted", "against": false, "context": null, "chunk_id": null, "claim_id": "c-5708cd9a13bb2998", "document": "links", "relative_path": "links"}], "verified": true, "contested": false, "documents": 1, "source_id": "o-60439a32600fa287", "target_id": "o-3a2cd4cdfa5c53e2", "witnesses": 1, "undirected": false, "relation_type": "control"}, {"date": "2024-03-01", "sign": "+", "active": true, "source": "food prices", "target": "unrest", "factors": {"power": 0.5, "activity": 0.8, "evidence": 0.45, "strength": 0.3333333333333333}, "evidence": [{"row": 2, "date": "2024-03-01", "page": null, "sign": "+", "quote": null, "stance": "asserted", "against": false, "context": null, "chunk_id": null, "claim_id": "c-6f00f9e365e41fd4", "document": "links", "relative_path": "links"}], "verified": false, "contested": false, "documents": 1, "source_id": "o-3a2cd4cdfa5c53e2", "target_id": "o-25ad6c0765502db9", "witnesses": 1, "undirected": false, "relation_type": "control"}], "effect": "+", "factors": {"power": 0.25, "activity": 0.6400000000000001, "evidence": 0.42750000000000005, "strength": 0.1111111111111111, "coherence": 1.0, "relevance": 1.0, "specificity": 1.0}, "objects": ["drought", "food prices", "unrest"], "assembled": false, "potential": 0.0076, "object_ids": ["o-60439a32600fa287", "o-3a2cd4cdfa5c53e2", "o-25ad6c0765502db9"], "estimated_power": []}], "trace": [{"action": "classify", "detail": "relational, by rules"}, {"action": "plan", "detail": "graph_first, then union"}, {"action": "find paths", "detail": "SEARCH objects[name=\"drought\"] -> RELATION[] -> objects[name=\"unrest\"]: direct, 2 paths"}, {"action": "find names", "detail": "none in the question"}, {"action": "search", "detail": "2 passages read, of which 0 pass"}, {"action": "fuse", "detail": "2 from search and 0 from the graph give 2"}, {"action": "answer", "detail": "chunks: 0, paths: 2"}], "answer": "drought -> unrest: control, sign ? (closed, row 1)\ndrought -> food prices: control, sign + (links, row 1)\nfood prices -> unrest: control, sign + (links, row 2)", "budget": {"hops": 3, "steps": 3, "seconds": 30.0, "passages": 50}, "chunks": [], "claims": [{"text": "drought -> unrest: control, sign ? (closed, row 1)", "chunk_ids": [], "claim_ids": ["c-593b7b84cdcba74c"]}, {"text": "drought -> food prices: control, sign + (links, row 1)", "chunk_ids": [], "claim_ids": ["c-5708cd9a13bb2998"]}, {"text": "food prices -> unrest: control, sign + (links, row 2)", "chunk_ids": [], "claim_ids": ["c-6f00f9e365e41fd4"]}], "domain": "climate", "fusion": "union", "reason": null, "dropped": [], "mentions": [], "question": "SEARCH objects[name=\"drought\"] -> RELATION[] -> objects[name=\"unrest\"]", "strategy": "graph_first", "trace_id": "3e34d274-f53a-411d-b555-a8590e460a4c", "warnings": [], "conflicts": [], "escalation": null, "answered_by": "quotes", "constraints": {"date_to": null, "versions": [], "date_from": null, "categories": [], "exclusions": []}, "access_policy": {"user": null, "as_of": null, "since": null, "groups": [], "filters": {}, "collection": "default"}, "question_type": "relational"}');


INSERT INTO correlator.report_runs VALUES (483029608256912256, 'default', 'watch', NULL, '{closed}', '{closed}', '2026-12-25 07:25:14+00', 'ok', 1, 0, '{"id": "r-06b410de98263b80", "watchlist": "watch", "status": "ok", "summary": "The watch is as expected.", "started_at": "2026-12-25T07:25:14+00:00", "compared_with": null, "changed": true, "watches": [{"name": "Unrest", "query": "SEARCH objects[name=\"drought\"] -> RELATION[] -> objects[name=\"unrest\"]", "pattern": "SEARCH objects[name=\"drought\"] -> RELATION[] -> objects[name=\"unrest\"]", "expect": "direct", "status": "direct", "previous_status": null, "summary": "There is a direct link from drought to unrest.", "flags": [], "bridges": [], "paths": [{"objects": ["drought", "unrest"], "object_ids": ["o-60439a32600fa287", "o-25ad6c0765502db9"], "sign": "?", "effect": "?", "potential": 0.0564035307205, "factors": {"evidence": 0.45, "activity": 0.25068235875773776, "power": 0.5, "strength": 1.0, "specificity": 1.0, "coherence": 1.0, "relevance": 1.0}, "assembled": false, "estimated_power": [], "links": [{"source": "drought", "target": "unrest", "source_id": "o-60439a32600fa287", "target_id": "o-25ad6c0765502db9", "relation_type": "control", "sign": "?", "verified": false, "contested": false, "active": false, "undirected": false, "documents": 1, "witnesses": 1, "date": null, "factors": {"evidence": 0.45, "activity": 0.25068235875773776, "power": 0.5, "strength": 1.0}, "evidence": [{"claim_id": "c-593b7b84cdcba74c", "document": "closed", "relative_path": "closed", "page": null, "row": 1, "chunk_id": null, "date": null, "stance": "asserted", "sign": "?", "quote": null, "context": null, "against": false}]}]}], "warnings": ["The newest evidence in scope is from 2024-03-01, and ages are counted from today, so its links are passive. Give as_of for another day."]}], "gaps": [], "new_gaps": [], "failures": [], "warnings": ["The newest evidence in scope is from 2024-03-01, and ages are counted from today, so its links are passive. Give as_of for another day."]}', '2026-12-25 07:25:14.115883+00');


INSERT INTO correlator.scoped_graphs VALUES (-1, 1, 'fa35721a-4b19-4198-a840-a582b4b2cc83', '8d7336b6fb944f0ae8916075f0141644', '2026-12-25 07:25:12.445446+00');


INSERT INTO correlator.searches OVERRIDING SYSTEM VALUE VALUES (1, '2026-12-25 07:25:12.493794+00', 'default', NULL, 'rains', '{"wait_for_embeddings": false}', NULL, 1);


INSERT INTO correlator.store VALUES ('bb9fb0e4-837b-47f5-a67e-2d2f47e60c95');


INSERT INTO correlator.templates OVERRIDING SYSTEM VALUE VALUES (1, 1, 'recent', '{"categories": ["energy"]}');


INSERT INTO correlator.texts VALUES (4303222961777763463, 'The rains failed. Żegluga	\N ''so''
\.
%s', '{}');


INSERT INTO correlator.verdicts VALUES (1, 1, 'verify', '{6936557392231375495}', '{4191959334308828130,8769533732703498473}', 'drought', 'food prices', NULL, NULL, NULL, 'ann', '2026-12-25 07:25:12.445446+00', 'Żegluga \N ''so'' \. %s', NULL, NULL);


INSERT INTO correlator.watch_baselines VALUES ('default', 1780827032283520801, 'SEARCH objects[name="drought"] -> RELATION[] -> objects[name="unrest"]', '{"sign": "?", "signs": {"o-60439a32600fa287 o-25ad6c0765502db9 control": "?"}, "active": [], "failed": [], "status": "direct", "bridges": {}, "contested": [], "more_bridges": false}', '2026-12-25 07:25:14+00');
INSERT INTO correlator.watch_baselines VALUES ('default', 5624985936681369442, NULL, '[]', '2026-12-25 07:25:14+00');


SELECT pg_catalog.setval('correlator.collections_id_seq', 1, true);


SELECT pg_catalog.setval('correlator.scoped_graph_ids', -1, true);


SELECT pg_catalog.setval('correlator.searches_id_seq', 1, true);


SELECT pg_catalog.setval('correlator.templates_id_seq', 1, true);


SELECT pg_catalog.setval('correlator.verdicts_id_seq', 1, true);


ALTER TABLE ONLY correlator.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);


ALTER TABLE ONLY correlator.aliases
    ADD CONSTRAINT aliases_pkey PRIMARY KEY (document_id, key_id, alias_id);


ALTER TABLE ONLY correlator.chunk_words
    ADD CONSTRAINT chunk_words_pkey PRIMARY KEY (chunk_id);


ALTER TABLE ONLY correlator.chunks
    ADD CONSTRAINT chunks_document_id_ordinal_key UNIQUE (document_id, ordinal);


ALTER TABLE ONLY correlator.chunks
    ADD CONSTRAINT chunks_pkey PRIMARY KEY (id);


ALTER TABLE ONLY correlator.collections
    ADD CONSTRAINT collections_name_key UNIQUE (name);


ALTER TABLE ONLY correlator.collections
    ADD CONSTRAINT collections_pkey PRIMARY KEY (id);


ALTER TABLE ONLY correlator.descriptions
    ADD CONSTRAINT descriptions_pkey PRIMARY KEY (document_id, key_id);


ALTER TABLE ONLY correlator.documents
    ADD CONSTRAINT documents_pkey PRIMARY KEY (id);


ALTER TABLE ONLY correlator.embedders
    ADD CONSTRAINT embedders_pkey PRIMARY KEY (collection_id);


ALTER TABLE ONLY correlator.embeddings
    ADD CONSTRAINT embeddings_pkey PRIMARY KEY (chunk_id);


ALTER TABLE ONLY correlator.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (collection_id, relative_path);


ALTER TABLE ONLY correlator.merged_keys
    ADD CONSTRAINT merged_keys_pkey PRIMARY KEY (graph_id, key_id);


ALTER TABLE ONLY correlator.name_vectors
    ADD CONSTRAINT name_vectors_pkey PRIMARY KEY (id);


ALTER TABLE ONLY correlator.objects
    ADD CONSTRAINT objects_pkey PRIMARY KEY (graph_id, id);


ALTER TABLE ONLY correlator.packs
    ADD CONSTRAINT packs_pkey PRIMARY KEY (trace_id);


ALTER TABLE ONLY correlator.report_runs
    ADD CONSTRAINT report_runs_pkey PRIMARY KEY (id);


ALTER TABLE ONLY correlator.scoped_graphs
    ADD CONSTRAINT scoped_graphs_pkey PRIMARY KEY (id);


ALTER TABLE ONLY correlator.searches
    ADD CONSTRAINT searches_pkey PRIMARY KEY (id);


ALTER TABLE ONLY correlator.store
    ADD CONSTRAINT store_pkey PRIMARY KEY (id);


ALTER TABLE ONLY correlator.templates
    ADD CONSTRAINT templates_collection_id_name_key UNIQUE (collection_id, name);


ALTER TABLE ONLY correlator.templates
    ADD CONSTRAINT templates_pkey PRIMARY KEY (id);


ALTER TABLE ONLY correlator.texts
    ADD CONSTRAINT texts_pkey PRIMARY KEY (document_id);


ALTER TABLE ONLY correlator.tokens
    ADD CONSTRAINT tokens_id_key UNIQUE (id);


ALTER TABLE ONLY correlator.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (hash);


ALTER TABLE ONLY correlator.verdicts
    ADD CONSTRAINT verdicts_pkey PRIMARY KEY (id);


ALTER TABLE ONLY correlator.watch_baselines
    ADD CONSTRAINT watch_baselines_pkey PRIMARY KEY (collection, key);


CREATE INDEX aliases_alias_id_idx ON correlator.aliases USING btree (alias_id);


CREATE INDEX aliases_key_id_idx ON correlator.aliases USING btree (key_id);


CREATE INDEX chunk_words_mentions_idx ON correlator.chunk_words USING gin (mentions);


CREATE INDEX chunks_roots_idx ON correlator.chunks USING gin (roots) WITH (gin_pending_list_limit='512');


CREATE INDEX claims_document_id_idx ON correlator.claims USING btree (document_id);


CREATE INDEX claims_source_key_target_key_idx ON correlator.claims USING btree (source_key, target_key);


CREATE INDEX claims_target_key_idx ON correlator.claims USING btree (target_key);


CREATE INDEX descriptions_key_id_idx ON correlator.descriptions USING btree (key_id);


CREATE INDEX documents_collection_id_name_idx ON correlator.documents USING btree (collection_id, name);


CREATE INDEX documents_collection_id_relative_path_idx ON correlator.documents USING btree (collection_id, relative_path);


CREATE INDEX files_collection_id_origin_idx ON correlator.files USING btree (collection_id, origin);


CREATE INDEX links_graph_id_source_id_target_id_idx ON correlator.links USING btree (graph_id, source_id, target_id);


CREATE INDEX links_graph_id_target_id_source_id_idx ON correlator.links USING btree (graph_id, target_id, source_id);


CREATE INDEX links_graph_id_until_idx ON correlator.links USING btree (graph_id, until) WHERE (until IS NOT NULL);


CREATE INDEX merged_keys_graph_id_object_id_idx ON correlator.merged_keys USING btree (graph_id, object_id);


CREATE INDEX objects_graph_id_coalesce_power_idx ON correlator.objects USING btree (graph_id, COALESCE(type, ''::text), power) WHERE (power IS NOT NULL);


CREATE INDEX objects_graph_id_idx ON correlator.objects USING btree (graph_id) WHERE named;


CREATE INDEX objects_name_words ON correlator.objects USING gin (correlator.name_words(names));


CREATE INDEX objects_names_idx ON correlator.objects USING gin (names) WITH (fastupdate=off);


CREATE INDEX packs_collection_asked_at_idx ON correlator.packs USING btree (collection, asked_at) WHERE escalated;


CREATE INDEX report_runs_collection_watchlist_saved_at_idx ON correlator.report_runs USING btree (collection, watchlist, saved_at);


ALTER TABLE ONLY correlator.chunk_words
    ADD CONSTRAINT chunk_words_chunk_id_fkey FOREIGN KEY (chunk_id) REFERENCES correlator.chunks(id) ON DELETE CASCADE;


ALTER TABLE ONLY correlator.chunks
    ADD CONSTRAINT chunks_document_id_fkey FOREIGN KEY (document_id) REFERENCES correlator.documents(id) ON DELETE CASCADE;


ALTER TABLE ONLY correlator.documents
    ADD CONSTRAINT documents_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES correlator.collections(id);


ALTER TABLE ONLY correlator.embedders
    ADD CONSTRAINT embedders_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES correlator.collections(id);


ALTER TABLE ONLY correlator.embeddings
    ADD CONSTRAINT embeddings_chunk_id_fkey FOREIGN KEY (chunk_id) REFERENCES correlator.chunks(id) ON DELETE CASCADE;


ALTER TABLE ONLY correlator.files
    ADD CONSTRAINT files_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES correlator.collections(id);


ALTER TABLE ONLY correlator.templates
    ADD CONSTRAINT templates_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES correlator.collections(id);


ALTER TABLE ONLY correlator.texts
    ADD CONSTRAINT texts_document_id_fkey FOREIGN KEY (document_id) REFERENCES correlator.documents(id) ON DELETE CASCADE;


ALTER TABLE ONLY correlator.verdicts
    ADD CONSTRAINT verdicts_collection_id_fkey FOREIGN KEY (collection_id) REFERENCES correlator.collections(id);



