SELECT time WITH time ZONE '10:00+02', '10:00:01.5-05:30'::timetz AT time ZONE 'UTC', '23:00'::timetz + '2 hours'::interval, '01:00 PST'::timetz - interval '2h', '2024-07-01 10:00 America/New_York'::timetz, '10:00:00.678+01'::timetz(1), timetz '24:00-15:59:59';
--|[timetz timetz, timezone timetz, ?column? timetz, ?column? timetz, timetz timetz, timetz timetz, timetz timetz]
--|10:00:00+02|15:30:01.5+00|01:00:00+00|23:00:00-08|10:00:00-04|10:00:00.7+01|24:00:00-15:59:59

SELECT pg_typeof(current_time), pg_typeof(current_time(2)), current_time::time = localtime;
--|[pg_typeof regtype, pg_typeof regtype, ?column? bool]
--|time with time zone|time with time zone|t

SELECT date '2024-01-01' + timetz '10:00+02', timetz '10:00+02' + date '2024-01-01', timetz '10:00+02'::time, time '10:00'::timetz, timetz '10:00+02' AT time ZONE interval '-3:30', timetz '10:00+02' AT LOCAL, timestamptz(date '2024-01-01', time '1:00');
--|[?column? timestamptz, ?column? timestamptz, time time, timetz timetz, timezone timetz, timezone timetz, timestamptz timestamptz]
--|2024-01-01 08:00:00+00|2024-01-01 08:00:00+00|10:00:00|10:00:00+00|04:30:00-03:30|08:00:00+00|2024-01-01 01:00:00+00

SELECT x, extract(epoch FROM x), extract(timezone FROM x), extract(timezone_hour FROM x), date_part('timezone_minute', x), extract(hour FROM x), to_json(x), x > '10:00+00', x = time '10:00' FROM unnest('{10:00+00,11:00+01,09:00-01,01:00+05:30,23:00-03:30}'::timetz[]) x ORDER BY x;
--|[x timetz, extract numeric, extract numeric, extract numeric, date_part float8, extract numeric, to_json json, ?column? bool, ?column? bool]
--|01:00:00+05:30|-16200.000000|19800|5|30|1|"01:00:00+05:30"|f|f
--|11:00:00+01|36000.000000|3600|1|0|11|"11:00:00+01"|f|f
--|10:00:00+00|36000.000000|0|0|0|10|"10:00:00+00"|f|t
--|09:00:00-01|36000.000000|-3600|-1|0|9|"09:00:00-01"|t|f
--|23:00:00-03:30|95400.000000|-12600|-3|-30|23|"23:00:00-03:30"|t|f

SELECT extract(day FROM current_time);
--|error 0A000

SELECT '25:00'::timetz;
--|error 22008

SELECT '10:00+16'::timetz;
--|error 22009

SELECT '2024-01-01'::timetz;
--|error 22007

SELECT min(seen::timestamptz::timetz), max(seen::timestamptz::timetz), count(DISTINCT seen::timestamptz::timetz), (timetz '1:00', timetz '3:00') OVERLAPS (timetz '2:00', timetz '4:00') FROM birds;
--|[min timetz, max timetz, count int8, overlaps bool]
--|00:00:00+00|23:59:59+00|6|t

CREATE TABLE calls AS SELECT id, seen::timestamptz::timetz(1) AT time ZONE interval '5:30' AS heard, ARRAY[timetz '1:00+02'] AS others FROM birds;
--|done 8

SELECT * FROM calls WHERE heard > '06:30+00' ORDER BY heard, id;
--|[id int8, heard timetz, others _timetz]
--|11|12:30:30.3+05:30|{01:00:00+02}
--|15|18:00:00+05:30|{01:00:00+02}

SELECT count(*) FROM calls a JOIN calls b USING (heard) WHERE a.heard IN ('05:30+05:30', '00:00+00');
--|[count int8]
--|4
