SELECT 1, 1.5, 1e3, .5, 5., 2147483648, -2147483648, 9223372036854775808, 0x1F, 0o17, 0b101, 1_000_000;
--|[?column? int4, ?column? numeric, ?column? numeric, ?column? numeric, ?column? numeric, ?column? int8, ?column? int4, ?column? numeric, ?column? int4, ?column? int4, ?column? int4, ?column? int4]
--|1|1.5|1000|0.5|5|2147483648|-2147483648|9223372036854775808|31|15|5|1000000

SELECT 'it''s', E'a\tb\\c\'d', E'\x41\101\u00e9\U0001F985', U&'\00e9\+01F985', U&'!0041' UESCAPE '!', $$a'b$$, $q$ $$ $q$, N'n';
--|[?column? text, ?column? text, ?column? text, ?column? text, ?column? text, ?column? text, ?column? text, bpchar bpchar]
--|it's|a	b\c'd|AAé🦅|é🦅|A|a'b| $$ |n

SELECT 'one'
  ' two' AS joined;
--|[joined text]
--|one two

SELECT 1 AS "A b", 2 AS ÉtÉ, 3 AS U&"\0061", 4 desc, 5 AS year;
--|[A b int4, ÉtÉ int4, a int4, desc int4, year int4]
--|1|2|3|4|5

SELECT 1 AS a234567890123456789012345678901234567890123456789012345678901234567890;
--|[a23456789012345678901234567890123456789012345678901234567890123 int4]
--|1

SELECT 5 %-2;
--|error 42883

SELECT -1::text;
--|error 42883

SELECT 2*-3, 1+-+1, 1<-1, 1+/* c */2, @ -4, |/ 16.0, 7 / 2::float, -2 ^ 2, 2 ^ 3 ^ 2;
--|[?column? int4, ?column? int4, ?column? bool, ?column? int4, ?column? int4, ?column? float8, ?column? float8, ?column? float8, ?column? float8]
--|-6|0|f|3|4|4|3.5|4|64

SELECT NOT true = false, true OR false AND false, 1 < 2 IS TRUE, 1 IS NULL IS NULL, 1 ISNULL, 1 NOTNULL, true = NOT false;
--|[?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool]
--|t|t|t|f|f|t|t

SELECT 'a' || 'b' LIKE 'ab', 1 + 1 BETWEEN 1 AND 1 + 1 AND true, 1 IN (1) = true, 'a%' LIKE 'a!%' ESCAPE '!', 'ab' NOT SIMILAR TO '(a|b)+';
--|[?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool]
--|t|t|t|t|f

SELECT 1 = 1 = true;
--|error 42601

SELECT 1 year;
--|error 42601

SELECT 1x;
--|error 42601

SELECT "";
--|error 42601

SELECT /* open;
--|error 42601

SELECT E'\xff';
--|error 22021

SELECT (((1))), ((SELECT 1)) + 1, ((SELECT 1) + 1), (((SELECT 1) UNION (SELECT 1))), coalesce((SELECT 2)), abs((SELECT -3));
--|[?column? int4, ?column? int4, ?column? int4, ?column? int4, coalesce int4, abs int4]
--|1|2|2|1|2|3

SELECT 1::int2, 1::double precision, 1::float(10), 1::decimal(4,1), 'abc'::char, 'abc'::character varying(2), char 'abc', '{1}'::int ARRAY;
--|[int2 int2, float8 float8, float4 float4, numeric numeric, bpchar bpchar, varchar varchar, bpchar bpchar, int4 _int4]
--|1|1|1|1.0|a|ab|abc|{1}

SELECT timestamp(0) '2024-01-01 10:00:00.6', timestamp with time zone '2024-01-01 10:00+02', time without time zone '10:00', timestamptz(1) '2024-01-01 00:00:00.26Z';
--|[timestamp timestamp, timestamptz timestamptz, time time, timestamptz timestamptz]
--|2024-01-01 10:00:01|2024-01-01 08:00:00+00|10:00:00|2024-01-01 00:00:00.3+00

SELECT interval '1' year, interval '1-2' year to month, interval '90' minute, interval '1 2:03:04.567' day to second(1), '1 day 2:30'::interval hour, interval(0) '1.6 s';
--|[interval interval, interval interval, interval interval, interval interval, interval interval, interval interval]
--|1 year|1 year 2 mons|01:30:00|1 day 02:03:04.6|1 day 02:00:00|00:00:02

SELECT substring('osprey' FROM 2 FOR 3), substring('osprey' FOR 2), substring('osprey' FROM 'p.e'), substring('osprey', 4), substring('osprey' SIMILAR '%#"pr#"%' ESCAPE '#');
--|[substring text, substring text, substring text, substring text, substring text]
--|spr|os|pre|rey|pr

SELECT trim('  a '), trim(LEADING 'x' FROM 'xxa'), trim(TRAILING FROM 'a  '), trim('xax', 'x'), position('p' IN 'osprey'), overlay('osprey' PLACING 'X' FROM 2);
--|[btrim text, ltrim text, rtrim text, btrim text, position int4, overlay text]
--|a|a|a|a|3|oXprey

SELECT extract('year' FROM date '2024-05-06'), timestamp '2024-01-01' AT TIME ZONE 'UTC' AT TIME ZONE 'Asia/Tokyo', (date '2024-01-01', date '2024-02-01') OVERLAPS (date '2024-01-15', interval '1 day');
--|[extract numeric, timezone timestamp, overlaps bool]
--|2024|2024-01-01 09:00:00|t

SELECT current_date = now()::date, localtimestamp(0) IS NULL, current_timestamp = now(), current_user = user, current_schema = current_schema(), current_catalog = current_database();
--|[?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool]
--|t|f|t|t|t|t

SELECT id, id::text, (id), id + 1, sites.name, lower(name)::varchar, CASE WHEN true THEN id END, CASE WHEN true THEN 1 ELSE id END, 1::int8, (SELECT name), nullif(id, 0), greatest(id), name COLLATE "C", (ARRAY[id])[1], true FROM sites WHERE id = 1;
--|[id int4, id text, id int4, ?column? int4, name text, lower varchar, case int4, id int4, int8 int8, name text, nullif int4, greatest int4, name text, array int4, ?column? bool]
--|1|1|1|2|Loch Garten|loch garten|1|1|1|Loch Garten|1|1|Loch Garten|1|t

SELECT 'a' COLLATE "no such";
--|error 42704

SELECT 1 COLLATE "C";
--|error 42804

SELECT FROM sites;
--|[]
--|
--|
--|
--|
--|
--|

SELECT '{"a":1}' IS JSON AS a, '[1]' IS JSON OBJECT AS b, 'x' IS NOT JSON AS c, '{"a":1,"a":2}' IS JSON WITH UNIQUE KEYS AS d;
--|[a bool, b bool, c bool, d bool]
--|t|f|t|f
