SELECT date_trunc('month', seen)::date AS month, count(*), round(100.0 * count(*) / sum(count(*)) OVER (), 1) AS share FROM birds GROUP BY 1 ORDER BY 1 NULLS FIRST;
--|[month date, count int8, share numeric]
--|NULL|1|12.5
--|2022-09-01|1|12.5
--|2023-08-01|1|12.5
--|2024-03-01|2|25.0
--|2024-04-01|2|25.0
--|2024-06-01|1|12.5

SELECT CAST(extract(year FROM seen) AS integer) AS "yr:seen", CAST(trunc(extract(quarter FROM seen)) AS integer), sum(1) FROM birds GROUP BY 1, 2;
--|[yr:seen int4, trunc int4, sum int8]
--|2022|3|1
--|2023|3|1
--|2024|1|2
--|2024|2|3
--|NULL|NULL|1

SELECT date_trunc('week', seen + interval '1 day') - interval '1 day', CAST(CAST(seen AS date) AS timestamp), seen::date + 1, extract(dow FROM seen) + 1 FROM birds;
--|[?column? timestamp, seen timestamp, ?column? date, ?column? numeric]
--|2022-09-11 00:00:00|2022-09-15 00:00:00|2022-09-16|5
--|2023-08-27 00:00:00|2023-08-31 00:00:00|2023-09-01|5
--|2024-03-17 00:00:00|2024-03-20 00:00:00|2024-03-21|4
--|2024-03-17 00:00:00|2024-03-22 00:00:00|2024-03-23|6
--|2024-03-31 00:00:00|2024-04-01 00:00:00|2024-04-02|2
--|2024-03-31 00:00:00|2024-04-01 00:00:00|2024-04-02|2
--|2024-06-02 00:00:00|2024-06-05 00:00:00|2024-06-06|4
--|NULL|NULL|NULL|NULL

SELECT floor(extract(epoch FROM seen) / 3600) * 3600 AS "time", avg(span) FROM birds WHERE seen BETWEEN '2024-01-01T00:00:00Z' AND '2025-01-01T00:00:00.000Z' GROUP BY 1 ORDER BY 1;
--|[time numeric, avg float8]
--|1710914400|1.5
--|1711090800|1.625
--|1711929600|1.5
--|1717588800|0.25

SELECT floor((weight - 0.0) / 250.0) * 250.0 + 0.0 AS bin, width_bucket(weight, 0, 2000, 8), count(*) FROM birds GROUP BY 1, 2;
--|[bin numeric, width_bucket int4, count int8]
--|0.0|1|1
--|1000.0|5|1
--|1250.0|6|2
--|1500.0|7|1
--|1750.0|8|2
--|NULL|NULL|1

SELECT CAST(sum(age) AS float) / CASE WHEN count(*) = 0 THEN NULL ELSE count(*) END, CAST(sum(CASE WHEN age > 2 THEN 1 ELSE 0.0 END) AS double precision) / NULLIF(count(*), 0) FROM birds;
--|[?column? float8, ?column? float8]
--|3.375|0.5

SELECT d::date, coalesce(sum(grams), 0) FROM generate_series(timestamp '2024-04-01', '2024-04-04', '1 day') d LEFT JOIN catches ON day = d::date GROUP BY d ORDER BY d;
--|[d date, coalesce int8]
--|2024-04-01|1050
--|2024-04-02|400
--|2024-04-03|0
--|2024-04-04|0

SELECT to_char(day, 'YYYY-MM') AS month, sum(grams) FILTER (WHERE fish = 'trout') AS trout, sum(CASE fish WHEN 'roach' THEN grams END) AS roach FROM catches GROUP BY month ORDER BY month;
--|[month text, trout int8, roach int8]
--|2024-04|800|NULL
--|2024-05|NULL|180
--|2024-06|NULL|NULL
--|NULL|NULL|NULL

SELECT bird, day, day - lag(day) OVER w AS gap, day - (row_number() OVER w)::int AS island FROM (SELECT DISTINCT bird, day FROM catches) c WINDOW w AS (PARTITION BY bird ORDER BY day);
--|[bird int8, day date, gap int4, island date]
--|10|2024-04-01|NULL|2024-03-31
--|10|2024-04-03|2|2024-04-01
--|11|2024-04-02|NULL|2024-04-01
--|12|2024-05-10|NULL|2024-05-09
--|14|2024-05-10|NULL|2024-05-09
--|14|2024-05-12|2|2024-05-10
--|16|NULL|NULL|NULL
--|NULL|2024-06-01|NULL|2024-05-31

SELECT coalesce(region, 'all') AS region, grouping(region), count(*) FROM sites GROUP BY ROLLUP (region) ORDER BY grouping(region), 1;
--|[region bpchar, grouping int4, count int8]
--|ENG|0|2
--|SCO|0|1
--|WA |0|2
--|all|0|1
--|all|1|6

SELECT CASE WHEN age < 1 THEN 'chick' WHEN age < 5 THEN 'young' ELSE 'old' END AS stage, count(*) FROM birds GROUP BY CASE WHEN age < 1 THEN 'chick' WHEN age < 5 THEN 'young' ELSE 'old' END;
--|[stage text, count int8]
--|chick|1
--|old|3
--|young|4

SELECT "_"."name" AS "c0" FROM (SELECT "name", CAST("id" AS decimal) AS "n" FROM "sites" "$Table") "_" WHERE NOT "_"."n" IS NULL AND position('o' IN "_"."name") > 0 ORDER BY "_"."name" LIMIT 501;
--|[c0 text]
--|Loch Garten
--|Poole

SELECT s.name, t.n FROM sites s JOIN (SELECT site, count(*) AS n FROM birds GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 2) t ON s.id = t.site OR (s.id IS NULL AND t.site IS NULL);
--|[name text, n int8]
--|Loch Garten|2
--|Rutland|3

SELECT json_agg(json_build_object('site', name, 'birds', (SELECT json_agg(ring ORDER BY id) FROM birds WHERE site = s.id)) ORDER BY id) FROM sites s WHERE id < 4;
--|[json_agg json]
--|[{"site" : "Loch Garten", "birds" : ["A1", "A2"]}, {"site" : "Rutland", "birds" : ["b7", null, "B8"]}, {"site" : "Dyfi", "birds" : null}]

SELECT array_to_json(array_agg(row_to_json(t) ORDER BY id)), jsonb_object_agg(id, t) FROM (SELECT id, name, opened FROM sites WHERE id < 3) t;
--|[array_to_json json, jsonb_object_agg jsonb]
--|[{"id":1,"name":"Loch Garten","opened":"1959-04-18"},{"id":2,"name":"Rutland","opened":"1996-07-01"}]|{"1": {"id": 1, "name": "Loch Garten", "opened": "1959-04-18"}, "2": {"id": 2, "name": "Rutland", "opened": "1996-07-01"}}

SELECT key, count(*) FROM birds, jsonb_each(CASE WHEN jsonb_typeof(notes) = 'object' THEN notes END) GROUP BY key;
--|[key text, count int8]
--|fish|4
--|nest|2
--|path|1

SELECT id, (notes ->> 'fish')::int, notes -> 'nest' ->> 'eggs', notes @> '{"fish": 5}', notes ? 'nest', notes #> '{path,0}', notes -> -1 FROM birds;
--|[id int8, int4 int4, ?column? text, ?column? bool, ?column? bool, ?column? jsonb, ?column? jsonb]
--|10|3|2|f|t|NULL|NULL
--|11|5|NULL|t|f|NULL|NULL
--|12|NULL|NULL|f|f|NULL|NULL
--|13|NULL|NULL|NULL|NULL|NULL|NULL
--|14|NULL|NULL|f|f|1|NULL
--|15|NULL|0|f|t|NULL|NULL
--|16|1|NULL|f|f|NULL|NULL
--|17|NULL|NULL|f|f|NULL|"two"

SELECT corr(weight, span)::numeric(5,4), round(stddev(weight), 3), var_pop(age), regr_count(weight, age), every(age >= 0), bit_or(age), any_value(1) FROM birds;
--|[corr numeric, round numeric, var_pop numeric, regr_count int8, every bool, bit_or int2, any_value int4]
--|0.9938|595.694|15.5510204081632653|7|t|15|1

SELECT age(timestamp '2025-01-01', seen), justify_interval(timestamp '2025-01-01' - seen), seen AT TIME ZONE 'Europe/London', date_bin('15 minutes', seen, '2020-01-01'), to_char(seen, 'FMDay, DDth Mon') FROM birds;
--|[age interval, justify_interval interval, timezone timestamptz, date_bin timestamp, to_char text]
--|1 year 4 mons 00:00:01|1 year 4 mons 8 days 00:00:01|2023-08-31 22:59:59+00|2023-08-31 23:45:00|Thursday, 31st Aug
--|2 years 3 mons 15 days 05:15:00|2 years 3 mons 28 days 05:15:00|2022-09-15 17:45:00+00|2022-09-15 18:45:00|Thursday, 15th Sep
--|6 mons 25 days 11:30:00|6 mons 29 days 11:30:00|2024-06-05 11:30:00+00|2024-06-05 12:30:00|Wednesday, 05th Jun
--|9 mons 11 days 17:45:00|9 mons 16 days 17:45:00|2024-03-20 06:15:00+00|2024-03-20 06:15:00|Wednesday, 20th Mar
--|9 mons 9 days 16:59:29.75|9 mons 14 days 16:59:29.75|2024-03-22 07:00:30.25+00|2024-03-22 07:00:00|Friday, 22nd Mar
--|9 mons|9 mons 5 days|2024-03-31 23:00:00+00|2024-04-01 00:00:00|Monday, 01st Apr
--|9 mons|9 mons 5 days|2024-03-31 23:00:00+00|2024-04-01 00:00:00|Monday, 01st Apr
--|NULL|NULL|NULL|NULL|NULL

SELECT initcap(name), lpad(id::text, 3, '0'), split_part(name, ' ', 2), regexp_replace(name, '[aeiou]', '', 'g'), name ILIKE '%O%', format('%s (%L)', name, region), starts_with(name, 'R') FROM sites;
--|[initcap text, lpad text, split_part text, regexp_replace text, ?column? bool, format text, starts_with bool]
--|Dyfi|003||Dyf|f|Dyfi ('WA ')|f
--|Loch Garten|001|Garten|Lch Grtn|t|Loch Garten ('SCO')|f
--|MüRitz|005||Mürtz|f|Müritz (NULL)|f
--|Poole|004||Pl|t|Poole ('ENG')|f
--|Rutland|002||Rtlnd|f|Rutland ('ENG')|t
--||006|||f| ('WA ')|f

SELECT word, count(*) FROM sites, regexp_split_to_table(lower(name), '\s+') word GROUP BY word;
--|[word text, count int8]
--|dyfi|1
--|garten|1
--|loch|1
--|müritz|1
--|poole|1
--|rutland|1
--||1

SELECT id, array_to_string(tags, ',', '?'), tags @> '{adult}', tags && ARRAY['chick'], array_remove(tags, 'adult'), tags || 'seen'::text, cardinality(tags) FROM birds;
--|[id int8, array_to_string text, ?column? bool, ?column? bool, array_remove _text, ?column? _text, cardinality int4]
--|10|adult,male|t|f|{male}|{adult,male,seen}|2
--|11|adult|t|f|{}|{adult,seen}|1
--|12||f|f|{}|{seen}|0
--|13|NULL|NULL|NULL|NULL|{seen}|NULL
--|14|adult,?|t|f|{NULL}|{adult,NULL,seen}|2
--|15|chick|f|t|{chick}|{chick,seen}|1
--|16|adult,female|t|f|{female}|{adult,female,seen}|2
--|17|young|f|f|{young}|{young,seen}|1

SELECT sum(seen - timestamp '2020-01-01'), avg(seen - timestamp '2020-01-01'), max(seen) - min(seen), min(seen::time), max(seen::date) FROM birds;
--|[sum interval, avg interval, ?column? interval, min time, max date]
--|10129 days 68:30:29.25|1447 days 09:47:12.75|628 days 17:45:00|00:00:00|2024-06-05

SELECT column_name, data_type, is_nullable, character_maximum_length, numeric_precision, numeric_scale FROM information_schema.columns WHERE table_schema = current_schema() AND table_name = 'birds' ORDER BY ordinal_position;
--|[column_name name, data_type varchar, is_nullable varchar, character_maximum_length int4, numeric_precision int4, numeric_scale int4]
--|id|bigint|YES|NULL|64|0
--|site|integer|YES|NULL|32|0
--|ring|character varying|YES|8|NULL|NULL
--|age|smallint|YES|NULL|16|0
--|weight|numeric|YES|NULL|6|2
--|span|double precision|YES|NULL|53|NULL
--|seen|timestamp without time zone|YES|NULL|NULL|NULL
--|tags|ARRAY|YES|NULL|NULL|NULL
--|notes|jsonb|YES|NULL|NULL|NULL

SELECT c.relname, c.relkind, a.attname, a.atttypid::regtype, format_type(a.atttypid, a.atttypmod) FROM pg_class c JOIN pg_attribute a ON a.attrelid = c.oid WHERE c.oid = 'sites'::regclass AND a.attnum > 0 ORDER BY a.attnum;
--|[relname name, relkind char, attname name, atttypid regtype, format_type text]
--|sites|r|id|integer|integer
--|sites|r|name|text|text
--|sites|r|region|character|character(3)
--|sites|r|parent|integer|integer
--|sites|r|opened|date|date
--|sites|r|active|boolean|boolean

SELECT cast(trunc(extract(year FROM seen)) AS integer) AS "yr:seen:ok", sum(cast(age AS bigint)), cast(sum(weight) AS float) / nullif(cast(count(*) AS float), 0) FROM birds GROUP BY 1;
--|[yr:seen:ok int4, sum numeric, ?column? float8]
--|2022|1|1333.33
--|2023|12|1780
--|2024|14|1219.3200000000002
--|NULL|NULL|NULL

SELECT weight / age, -weight / 7, 0 / weight, age / weight, id / 0.001, 1e17 / weight, ln(weight), log(weight), log(2, weight) FROM birds WHERE age > 0;
--|[?column? numeric, ?column? numeric, ?column? numeric, ?column? numeric, ?column? numeric, ?column? numeric, ln numeric, log numeric, log numeric]
--|1210.2500000000000000|-172.8928571428571429|0.00000000000000000000|0.00082627556290022723|12000.000000000000|82627556290022.7226|7.0985822288198037|3.0828750913129273|10.2410893788608558
--|1333.3300000000000000|-190.4757142857142857|0.00000000000000000000|0.00075000187500468751|17000.000000000000|75000187500468.7512|7.1954348514307930|3.1249376508707380|10.3808181771988202
--|148.3333333333333333|-254.2857142857142857|0.00000000000000000000|0.00674157303370786517|14000.000000000000|56179775280898.8764|7.4843686432861308|3.2504200023088940|10.7976615258537601
--|228.5857142857142857|-228.5857142857142857|0.00000000000000000000|0.00437472657958877570|16000.000000000000|62496093994125.3672|7.3778214062748290|3.2041471252128477|10.6439463553971339
--|483.5000000000000000|-207.2142857142857143|0.00000000000000000000|0.00206825232678386763|10000.0000000000000000|68941744226128.9211|7.2796636035614587|3.1615177331386829|10.5023345801979974
--|593.3333333333333333|-254.2857142857142857|0.00000000000000000000|0.00168539325842696629|11000.000000000000|56179775280898.8764|7.4843686432861308|3.2504200023088940|10.7976615258537601

SELECT x, CASE WHEN x <> 0 THEN 1 / x END FROM (SELECT 0 AS x union all SELECT 1) s WHERE x = 0 OR 1 / x > 0;
--|[x int4, case int4]
--|0|NULL
--|1|1
