SELECT 1::int2 + 1::int8, 1 + 1.5, 1.5 + 1::float4, 1::float4 + 1::float4, 1::float4 + 1, '1' + 1, 1.5 * '2', NULL + 1;
--|[?column? int8, ?column? numeric, ?column? float8, ?column? float4, ?column? float8, ?column? int4, ?column? numeric, ?column? int4]
--|2|2.5|2.5|2|2|2|3.0|NULL

SELECT '1' + '1';
--|error 42725

SELECT 'a' = 'a', 'a' || 'b', 'a' || 1, 1 || 'a', 'a'::varchar || 'b'::char(3), NULL = NULL;
--|[?column? bool, ?column? text, ?column? text, ?column? text, ?column? text, ?column? bool]
--|t|ab|a1|1a|ab|NULL

SELECT 1 || 2;
--|error 42883

SELECT 1 = 'a'::text;
--|error 42883

SELECT 1 + 'a';
--|error 22P02

SELECT round(4, 2), round(4), round('4.5'), sqrt(4::int2), abs('-4'), length('abc'::varchar), substr('1234', '2');
--|[round numeric, round float8, round float8, sqrt float8, abs float8, length int4, substr text]
--|4.00|4|4|2|4|3|234

SELECT lower(1);
--|error 42883

SELECT date '2024-01-01' + '1';
--|error 42725

SELECT timestamp '2024-01-01' + '1 day', timestamp '2024-01-02' - '2024-01-01', date '2024-01-02' - '2024-01-01', date '2024-01-01' < timestamp '2024-01-01 01:00';
--|[?column? timestamp, ?column? interval, ?column? int4, ?column? bool]
--|2024-01-02 00:00:00|1 day|1|t

SELECT date_trunc('month', date '2024-05-06'), date_part('year', date '2024-05-06'), to_char(date '2024-05-06', 'YYYY'), age(date '2024-05-06', date '2020-01-01');
--|[date_trunc timestamptz, date_part float8, to_char text, age interval]
--|2024-05-01 00:00:00+00|2024|2024|4 years 4 mons 5 days

SELECT id, region = 'WA', region = 'WA '::text, region = 'WA '::varchar, region || '|', length(region), region IN ('WA', 'SCO'), region LIKE 'WA' FROM sites;
--|[id int4, ?column? bool, ?column? bool, ?column? bool, ?column? text, length int4, ?column? bool, ?column? bool]
--|1|f|f|f|SCO||3|t|f
--|2|f|f|f|ENG||3|f|f
--|3|t|f|t|WA||2|t|f
--|4|f|f|f|ENG||3|f|f
--|5|NULL|NULL|NULL|NULL|NULL|NULL|NULL
--|6|t|f|t|WA||2|t|f

SELECT coalesce(NULL, 1, 2.5), coalesce(1::float4, 2.5), coalesce('a'::varchar, 'b'::text), coalesce('a'::text, 'b'::varchar), coalesce(NULL, NULL), greatest(1, 2.5, '3'), least(NULL, 2::int8);
--|[coalesce numeric, coalesce float4, coalesce varchar, coalesce text, coalesce text, greatest numeric, least int8]
--|1|1|a|a|NULL|3|2

SELECT coalesce(1, 'a'::text);
--|error 42804

SELECT coalesce('{}'::json, '{}'::jsonb);
--|error 42846

SELECT CASE age WHEN 1 THEN 'one' WHEN 3.0 THEN 'three' END, CASE WHEN age > 3 THEN weight ELSE 0 END, CASE WHEN age > 3 THEN seen ELSE date '2000-01-01' END FROM birds;
--|[case text, case numeric, case timestamp]
--|NULL|0|2000-01-01 00:00:00
--|NULL|0|2000-01-01 00:00:00
--|NULL|1600.10|2024-04-01 00:00:00
--|NULL|1780.00|2023-08-31 23:59:59
--|one|0|2000-01-01 00:00:00
--|one|0|2000-01-01 00:00:00
--|three|0|2000-01-01 00:00:00
--|three|0|2000-01-01 00:00:00

SELECT CASE 'a' WHEN 'a' THEN 1 END, CASE WHEN 't' THEN 1 END, CASE WHEN NULL THEN 1 ELSE 2 END;
--|[case int4, case int4, case int4]
--|1|1|2

SELECT CASE WHEN 1 THEN 1 END;
--|error 42804

SELECT nullif(1, 1.0), nullif(2::int2, 1), nullif('a', 'b'), nullif(1.50, 2);
--|[nullif numeric, nullif int2, nullif text, nullif numeric]
--|NULL|2|a|1.50

SELECT 1 IN (1.0, 2), 1 IN ('1', 2), '1' IN (1, 2), 1 NOT IN (2, NULL), NULL IN (1), 2 IN (id, parent) FROM sites;
--|[?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool]
--|t|t|t|NULL|NULL|NULL
--|t|t|t|NULL|NULL|NULL
--|t|t|t|NULL|NULL|f
--|t|t|t|NULL|NULL|t
--|t|t|t|NULL|NULL|t
--|t|t|t|NULL|NULL|t

SELECT 1 IN (1, 'a'::text);
--|error 42883

SELECT 'abcdef'::varchar(3), 'ab'::char(4), 12345::text::varchar(2), 1.005::numeric(5,2), '1.5'::numeric(3)::int, ARRAY[1.26]::numeric(3,1)[], '{abc}'::varchar(2)[];
--|[varchar varchar, bpchar bpchar, varchar varchar, numeric numeric, int4 int4, array _numeric, varchar _varchar]
--|abc|ab  |12|1.01|2|{1.3}|{ab}

SELECT true::int, 0::bool, true::text, 'a'::name::text, 65::"char", 1::oid::int8, ARRAY[1]::text, '{1}'::text::int[], ROW(1, 'a')::text;
--|[int4 int4, bool bool, text text, text text, char char, int8 int8, array text, int4 _int4, row text]
--|1|f|true|a|A|1|{1}|{1}|(1,a)

SELECT true::numeric;
--|error 42846

SELECT int4('12'), text(12), float8(1), date('2024-01-01 10:00'::timestamp), date('2024-01-01'), bool(1);
--|[int4 int4, text text, float8 float8, date date, date date, bool bool]
--|12|12|1|2024-01-01|2024-01-01|t

SELECT 1::numeric(0);
--|error 22023

SELECT 'a'::varchar(0);
--|error 22023

SELECT 1::int4(3);
--|error 42601

SELECT pg_typeof(1), pg_typeof('a'), pg_typeof(NULL), pg_typeof(1.0), pg_typeof(ARRAY['a']), pg_typeof(ROW(1)), pg_typeof(sum(age)) FROM birds;
--|[pg_typeof regtype, pg_typeof regtype, pg_typeof regtype, pg_typeof regtype, pg_typeof regtype, pg_typeof regtype, pg_typeof regtype]
--|integer|unknown|unknown|numeric|text[]|record|bigint

SELECT ARRAY[1, 2.5], ARRAY['a', NULL], ARRAY[NULL], ARRAY[[1], [2.5]], ARRAY[ARRAY[1], '{2}'], ARRAY['1', '2']::int[], ARRAY[['1']]::int[], ARRAY[1, 'a']::text[];
--|[array _numeric, array _text, array _text, array _numeric, array _int4, array _int4, array _int4, array _text]
--|{1,2.5}|{a,NULL}|{NULL}|{{1},{2.5}}|{{1},{2}}|{1,2}|{{1}}|{1,a}

SELECT ARRAY[];
--|error 42P18

SELECT ARRAY[1] || 2, 0 || ARRAY[1], ARRAY[1] || 2.5, ARRAY[1] || '{2}', ARRAY[1] || NULL, array_append(NULL, 1), array_position('{a,b}', 'b'), ARRAY[1] = '{1}';
--|[?column? _int4, ?column? _int4, ?column? _numeric, ?column? _int4, ?column? _int4, array_append _int4, array_position int4, ?column? bool]
--|{1,2}|{0,1}|{1,2.5}|{1,2}|{1}|{1}|2|t

SELECT ARRAY[1] = ARRAY[1::int8];
--|error 42883

SELECT array_length('{1}', 1);
--|error 42804

SELECT to_json('a');
--|error 42804

SELECT 1 = ANY ('{1,2}'), 1 < ALL (ARRAY[2.5, 3]), 1 = ANY ('{}'), 1 <> ALL ('{2,NULL}'), 1 = ANY (NULL), 'a' = ANY (tags), 'adult' LIKE ALL (tags) FROM birds;
--|[?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool]
--|t|t|f|NULL|NULL|NULL|NULL
--|t|t|f|NULL|NULL|NULL|NULL
--|t|t|f|NULL|NULL|f|f
--|t|t|f|NULL|NULL|f|f
--|t|t|f|NULL|NULL|f|f
--|t|t|f|NULL|NULL|f|f
--|t|t|f|NULL|NULL|f|t
--|t|t|f|NULL|NULL|f|t

SELECT 1 = ANY (1);
--|error 42809

SELECT tags[1], tags[2:], tags[:1], tags[1][1], tags[NULL], tags[1.4], notes['fish'], notes['nest']['eggs'], notes[0] FROM birds;
--|[tags text, tags _text, tags _text, tags text, tags text, tags text, notes jsonb, notes jsonb, notes jsonb]
--|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL|NULL
--|NULL|{}|{}|NULL|NULL|NULL|NULL|NULL|NULL
--|adult|{NULL}|{adult}|NULL|NULL|adult|null|NULL|NULL
--|adult|{female}|{adult}|NULL|NULL|adult|1|NULL|NULL
--|adult|{male}|{adult}|NULL|NULL|adult|3|2|NULL
--|adult|{}|{adult}|NULL|NULL|adult|5|NULL|NULL
--|chick|{}|{chick}|NULL|NULL|chick|NULL|0|NULL
--|young|{}|{young}|NULL|NULL|young|NULL|NULL|1

SELECT id[1] FROM birds;
--|error 42804

SELECT (1, 2) = (1, 2.0), (1, NULL) = (1, 2), (1, NULL) <> (2, 2), (1, 2, 3) <= (1, 2, 3), (1, NULL) < (2, 0), (1, NULL) < (1, 0), (1, NULL) IS DISTINCT FROM (1, NULL), (1, 2) IN ((0, 1), (1, 2)), (1, 2) BETWEEN (0, 5) AND (1, 2);
--|[?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool]
--|t|NULL|t|t|t|NULL|f|t|t

SELECT (1, 2) = (1, 2, 3);
--|error 42601

SELECT ROW(NULL, NULL) IS NULL, ROW(1, NULL) IS NULL, ROW(1, NULL) IS NOT NULL, ROW() IS NULL;
--|[?column? bool, ?column? bool, ?column? bool, ?column? bool]
--|t|f|f|t

SELECT NULL IS UNKNOWN, NULL::bool IS NOT TRUE, 'f' IS FALSE, 1 IS DISTINCT FROM NULL, 1 IS NOT DISTINCT FROM 1.0, 2 NOT BETWEEN SYMMETRIC 3 AND 1;
--|[?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool, ?column? bool]
--|t|t|t|t|t|f

SELECT make_interval(1, days => 2), make_interval(secs := 1.5), concat_ws('-', VARIADIC ARRAY[1, 2]), format('%s-%s', VARIADIC ARRAY['a', 'b']), jsonb_extract_path('{"a":{"b":1}}', VARIADIC ARRAY['a', 'b']), num_nulls(VARIADIC '{1,NULL}'::int[]);
--|[make_interval interval, make_interval interval, concat_ws text, format text, jsonb_extract_path jsonb, num_nulls int4]
--|1 year 2 days|00:00:01.5|1-2|a-b|1|1

SELECT make_interval(days => 1, 2);
--|error 42601

SELECT make_interval(days => 1, days => 2);
--|error 42601

SELECT make_interval(fortnights => 1);
--|error 42883

SELECT '{}'::json = '{}'::json;
--|error 42883

SELECT DISTINCT '{}'::json;
--|error 42883

SELECT '{}'::json ORDER BY 1;
--|error 42883

SELECT '(1)'::record;
--|error 0A000
