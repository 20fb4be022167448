-- Finding objects by the beginnings of the words in their names.

-- Punctuation parts words and Polish accents are dropped. No text search configuration is involved, so every
-- server gives the same words. The cost keeps the planner from computing it row by row instead of using the index.
CREATE OR REPLACE FUNCTION name_words(names text[]) RETURNS tsvector
LANGUAGE sql IMMUTABLE PARALLEL SAFE COST 1000 AS $$
    SELECT array_to_tsvector(array_remove(string_to_array(translate(
        left(array_to_string(names, ' '), 100000),
        'ąćęłńóśźż-–—/\,;:()[]{}<>"“”„''`_+#&*=!?@|',
        'acelnoszz                                '
    ), ' '), ''))
$$;
DROP INDEX IF EXISTS objects_name_words;
CREATE INDEX objects_name_words ON objects USING gin (name_words(names));
