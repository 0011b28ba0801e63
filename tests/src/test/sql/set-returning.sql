SELECT * FROM generate_series(1, 3);
--|[generate_series int4]
--|1
--|2
--|3

SELECT g, g.g, g.* FROM generate_series(1.0, 2, 0.5) g;
--|[g numeric, g numeric, g numeric]
--|1.0|1.0|1.0
--|1.5|1.5|1.5
--|2.0|2.0|2.0

SELECT * FROM generate_series(date '2024-01-31', date '2024-03-31', '1 month') AS t(day);
--|[day timestamptz]
--|2024-01-31 00:00:00+00
--|2024-02-29 00:00:00+00
--|2024-03-29 00:00:00+00

SELECT * FROM unnest(ARRAY['a', 'b']) WITH ORDINALITY;
--|[unnest text, ordinality int8]
--|a|1
--|b|2

SELECT * FROM unnest(ARRAY[1, 2, 3], ARRAY['a']) WITH ORDINALITY AS t(n, s, place);
--|[n int4, s text, place int8]
--|1|a|1
--|2|NULL|2
--|3|NULL|3

SELECT * FROM ROWS FROM (generate_series(1, 3), jsonb_each('{"a": 1}'), upper('x'));
--|[generate_series int4, key text, value jsonb, upper text]
--|1|a|1|X
--|2|NULL|NULL|NULL
--|3|NULL|NULL|NULL

SELECT * FROM upper('a') u, coalesce(NULL, 1), string_to_array('a,b', ',') AS s;
--|[u text, coalesce int4, s _text]
--|A|1|{a,b}

SELECT e, e.key FROM jsonb_each_text('{"a": 1, "b": null}') e;
--|[e record, key text]
--|(a,1)|a
--|(b,)|b

SELECT value, e FROM jsonb_array_elements('[1, 2]') e;
--|[value jsonb, e jsonb]
--|1|1
--|2|2

SELECT * FROM unnest(ARRAY(SELECT ROW(id, name) FROM sites WHERE id < 3)) AS t(id integer, name text);
--|[id int4, name text]
--|1|Loch Garten
--|2|Rutland

SELECT * FROM jsonb_to_recordset('[{"a": 1, "b": "x"}, {"a": 2}]') AS t(a integer, b text);
--|[a int4, b text]
--|1|x
--|2|NULL

SELECT * FROM json_to_record('{"a": [1, 2]}') AS (a integer[]);
--|[a _int4]
--|{1,2}

SELECT * FROM json_to_record('{"a": 1}');
--|error 42601

SELECT * FROM generate_series(1, 2) AS t(a integer);
--|error 42601

SELECT id, tag FROM birds LEFT JOIN unnest(tags) tag ON tag <> 'adult';
--|[id int8, tag text]
--|10|male
--|11|NULL
--|12|NULL
--|13|NULL
--|14|NULL
--|15|chick
--|16|female
--|17|young

SELECT id, unnest(tags), generate_series(1, 3) * 2 FROM birds WHERE id < 13;
--|[id int8, unnest text, ?column? int4]
--|10|NULL|6
--|10|adult|2
--|10|male|4
--|11|NULL|4
--|11|NULL|6
--|11|adult|2
--|12|NULL|2
--|12|NULL|4
--|12|NULL|6

SELECT generate_series(1, generate_series(1, 3));
--|[generate_series int4]
--|1
--|1
--|1
--|2
--|2
--|3

SELECT jsonb_each('{"a": 1}'), (jsonb_each('{"b": 2}')).*, (jsonb_each('{"c": 3}')).key;
--|[jsonb_each record, key text, value jsonb, key text]
--|(a,1)|b|2|c

SELECT unnest(tags) AS tag, count(*) FROM birds GROUP BY tag;
--|[tag text, count int8]
--|NULL|1
--|adult|4
--|chick|1
--|female|1
--|male|1
--|young|1

SELECT site, generate_series(1, count(*)), row_number() OVER (ORDER BY site) FROM birds GROUP BY site;
--|[site int4, generate_series int8, row_number int8]
--|1|1|1
--|1|2|1
--|2|1|2
--|2|2|2
--|2|3|2
--|4|1|3
--|9|1|4
--|NULL|1|5

SELECT DISTINCT unnest(tags) FROM birds ORDER BY 1 LIMIT 3;
--|[unnest text]
--|adult
--|chick
--|female

SELECT 1 FROM birds WHERE generate_series(1, 2) = 1;
--|error 0A000

SELECT sum(generate_series(1, 2));
--|error 0A000

SELECT CASE WHEN true THEN generate_series(1, 2) END;
--|error 0A000

SELECT * FROM generate_series(1, generate_series(1, 2));
--|error 0A000

SELECT * FROM generate_series(1, NULL);
--|[generate_series int4]

SELECT * FROM count(*);
--|error 42803

SELECT generate_series(1, generate_series(1, 3)), unnest(ARRAY[1, 2]) * 10;
--|[generate_series int4, ?column? int4]
--|1|10
--|1|20
--|1|NULL
--|2|20
--|2|NULL
--|3|NULL
