SELECT '1/18/1999'::date AS a,
       '01/02/03'::date AS b,
       '2024-1-2'::date AS c,
       '2024-01-02 3:04 pm'::date AS d,
       '2024-01-02 03:04:05 America/New_York'::date AS e;
--|[a date, b date, c date, d date, e date]
--|1999-01-18|2003-01-02|2024-01-02|2024-01-02|2024-01-02

SELECT '2024-07-02 03:04:05 EST5EDT'::date AS a,
       '20240102 030405-08'::date AS b,
       '2024-01-02 +02'::date AS c,
       '2 January 2024 at 10:00'::date AS d,
       '2024-01-02 03:04:05.5 (CET)'::date AS e;
--|[a date, b date, c date, d date, e date]
--|2024-07-02|2024-01-02|2024-01-02|2024-01-02|2024-01-02

SELECT '2024'::date;
--|error 22007

SELECT '2024-01-02 25:00'::date;
--|error 22008

SELECT '2024-01'::time AS a,
       '2024-01-02 03:04'::time AS b,
       '2024-01-02 12:00 am'::time AS c,
       '2024-01-02 03:04:05 -0800'::time AS d,
       '2024-01-02 03:04:05 UTC+3'::time AS e;
--|[a time, b time, c time, d time, e time]
--|20:24:00|03:04:00|00:00:00|03:04:05|03:04:05

SELECT '2024-01-02 03:04:05+00 BC'::time AS a,
       '04:05:06.789-8'::time AS b,
       '040506'::time AS c,
       '4:05 PM'::time AS d,
       '2024-01-02 03:04:05.5 (CET)'::time AS e;
--|[a time, b time, c time, d time, e time]
--|03:04:05|04:05:06.789|04:05:06|16:05:00|03:04:05.5

SELECT '990108'::time;
--|error 22008

SELECT 'Tue, 02 Jan 2024 03:04:05 GMT'::time;
--|error 22007

SELECT 'January 8, 1999'::timestamp AS a,
       '19990108'::timestamp AS b,
       'Fri Jan 08 04:05:06 1999 PST'::timestamp AS c,
       'epoch'::timestamp AS d,
       '-infinity'::timestamp AS e;
--|[a timestamp, b timestamp, c timestamp, d timestamp, e timestamp]
--|1999-01-08 00:00:00|1999-01-08 00:00:00|1999-01-08 04:05:06|1970-01-01 00:00:00|-infinity

SELECT '2024-01-02 12:00 am'::timestamp AS a,
       '2024-07-02 03:04:05 EST5EDT'::timestamp AS b,
       '1800-01-01 00:00 Europe/Paris'::timestamp AS c,
       ' 2024-01-02 '::timestamp AS d,
       '2 January 2024 at 10:00'::timestamp AS e;
--|[a timestamp, b timestamp, c timestamp, d timestamp, e timestamp]
--|2024-01-02 00:00:00|2024-07-02 03:04:05|1800-01-01 00:00:00|2024-01-02 00:00:00|2024-01-02 10:00:00

SELECT '20240102030405'::timestamp;
--|error 22008

SELECT '5874898-01-01'::timestamp;
--|error 22008

SELECT 'January 8, 1999'::timestamptz AS a,
       '1999-01-08'::timestamptz AS b,
       '1/8/1999'::timestamptz AS c,
       '1/18/1999'::timestamptz AS d,
       '01/02/03'::timestamptz AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|1999-01-08 00:00:00+00|1999-01-08 00:00:00+00|1999-01-08 00:00:00+00|1999-01-18 00:00:00+00|2003-01-02 00:00:00+00

SELECT '1999-Jan-08'::timestamptz AS a,
       'Jan-08-1999'::timestamptz AS b,
       '08-Jan-1999'::timestamptz AS c,
       '08-Jan-99'::timestamptz AS d,
       'Jan-08-99'::timestamptz AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|1999-01-08 00:00:00+00|1999-01-08 00:00:00+00|1999-01-08 00:00:00+00|1999-01-08 00:00:00+00|1999-01-08 00:00:00+00

SELECT '19990108'::timestamptz AS a,
       '990108'::timestamptz AS b,
       '1999.008'::timestamptz AS c,
       'J2451187'::timestamptz AS d,
       'January 8, 99 BC'::timestamptz AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|1999-01-08 00:00:00+00|1999-01-08 00:00:00+00|1999-01-08 00:00:00+00|1999-01-08 00:00:00+00|0099-01-08 00:00:00+00 BC

SELECT '8 Jan 1999'::timestamptz AS a,
       'Fri Jan 08 04:05:06 1999 PST'::timestamptz AS b,
       '2024-1-2'::timestamptz AS c,
       '2024/01/02'::timestamptz AS d,
       '2024.01.02'::timestamptz AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|1999-01-08 00:00:00+00|1999-01-08 12:05:06+00|2024-01-02 00:00:00+00|2024-01-02 00:00:00+00|2024-01-02 00:00:00+00

SELECT 'epoch'::timestamptz AS a,
       '-infinity'::timestamptz AS b,
       '2024-01-02T03:04:05Z'::timestamptz AS c,
       '2024-01-02T03:04:05.123456789+05:30'::timestamptz AS d,
       '2024-01-02 03:04'::timestamptz AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|1970-01-01 00:00:00+00|-infinity|2024-01-02 03:04:05+00|2024-01-01 21:34:05.123457+00|2024-01-02 03:04:00+00

SELECT '2024-01-02 3:04 pm'::timestamptz AS a,
       '2024-01-02 12:00 am'::timestamptz AS b,
       '2024-01-02 24:00:00'::timestamptz AS c,
       '2024-01-02 23:59:60'::timestamptz AS d,
       '2024-01-02 03:04:05 America/New_York'::timestamptz AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|2024-01-02 15:04:00+00|2024-01-02 00:00:00+00|2024-01-03 00:00:00+00|2024-01-03 00:00:00+00|2024-01-02 08:04:05+00

SELECT '2024-07-02 03:04:05 EST5EDT'::timestamptz AS a,
       '2024-01-02 03:04:05 -0800'::timestamptz AS b,
       '2024-01-02 03:04:05 UTC+3'::timestamptz AS c,
       '20240102T030405'::timestamptz AS d,
       '20240102 030405-08'::timestamptz AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|2024-07-02 07:04:05+00|2024-01-02 11:04:05+00|2024-01-02 06:04:05+00|2024-01-02 03:04:05+00|2024-01-02 11:04:05+00

SELECT '2024-01-02 +02'::timestamptz AS a,
       '2024-01-02+02'::timestamptz AS b,
       '2024-01-02 BC +00'::timestamptz AS c,
       '2024-01-02 03:04:05+00 BC'::timestamptz AS d,
       '1800-01-01 00:00 Europe/Paris'::timestamptz AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|2024-01-01 22:00:00+00|2024-01-01 22:00:00+00|2024-01-02 00:00:00+00 BC|2024-01-02 03:04:05+00 BC|1799-12-31 23:50:39+00

SELECT '12345-01-01'::timestamptz AS a,
       ' 2024-01-02 '::timestamptz AS b,
       '040506'::timestamptz AS c,
       'Tue, 02 Jan 2024 03:04:05 GMT'::timestamptz AS d,
       '2 January 2024 at 10:00'::timestamptz AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|12345-01-01 00:00:00+00|2024-01-02 00:00:00+00|2004-05-06 00:00:00+00|2024-01-02 03:04:05+00|2024-01-02 10:00:00+00

SELECT '2024-01-02 03:04:05.5 (CET)'::timestamptz AS a,
       '2024-01-02 03:04:05 Etc/GMT+5'::timestamptz AS b,
       '2024-01-02t03:04'::timestamptz AS c;
--|[a timestamptz, b timestamptz, c timestamptz]
--|2024-01-02 02:04:05.5+00|2024-01-02 08:04:05+00|2024-01-02 03:04:00+00

SELECT '5874898-01-01'::timestamptz;
--|error 22008

SELECT '2024-01'::timestamptz;
--|error 22007

SELECT '2024-02-30'::timestamptz;
--|error 22008

SELECT '2024-13-01'::timestamptz;
--|error 22008

SELECT '04:05'::timestamptz;
--|error 22007

SELECT '2024-01-02 03:04:05+16'::timestamptz;
--|error 22009

SELECT ''::timestamptz;
--|error 22007

SELECT '2024-01-02 03'::timestamptz;
--|error 22007

SELECT 'x'::timestamptz;
--|error 22007

SELECT '2024-01-02 03:04:05 Foo/Bar'::timestamptz;
--|error 22023

SELECT '10:61'::timestamptz;
--|error 22008

SELECT '18/1/1999'::timestamptz;
--|error 22008

SELECT '1999-01-08'::timestamp(1) AS a,
       '1999.008'::timestamp(1) AS b,
       '2024/01/02'::timestamp(1) AS c,
       '-infinity'::timestamp(1) AS d,
       '2024-01-02T03:04:05Z'::timestamp(1) AS e;
--|[a timestamp, b timestamp, c timestamp, d timestamp, e timestamp]
--|1999-01-08 00:00:00|1999-01-08 00:00:00|2024-01-02 00:00:00|-infinity|2024-01-02 03:04:05

SELECT '2024-01-02 03:04:05 America/New_York'::timestamp(1) AS a,
       '2024-01-02 03:04:05 UTC+3'::timestamp(1) AS b,
       '20240102 030405-08'::timestamp(1) AS c,
       '2024-01-02 03:04:05.5 (CET)'::timestamp(1) AS d,
       '2024-01-02t03:04'::timestamp(1) AS e;
--|[a timestamp, b timestamp, c timestamp, d timestamp, e timestamp]
--|2024-01-02 03:04:05|2024-01-02 03:04:05|2024-01-02 03:04:05|2024-01-02 03:04:05.5|2024-01-02 03:04:00

SELECT '04:05:06.789-8'::timestamp(1);
--|error 22007

SELECT 'Jan 2024'::timestamp(1);
--|error 22007

SELECT interval '1' AS a,
       interval '1.5' AS b,
       interval '1-2' AS c,
       interval '-1-2' AS d,
       interval '3 4:05:06' AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|00:00:01|00:00:01.5|1 year 2 mons|-1 years -2 mons|3 days 04:05:06

SELECT interval '-3 4:05:06' AS a,
       interval '1 year 2 months 3 days 4 hours 5 minutes 6 seconds' AS b,
       interval '1y2mon3d' AS c,
       interval '1d2h3m4.5s' AS d,
       interval '1.5 years' AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|-3 days +04:05:06|1 year 2 mons 3 days 04:05:06|1 year 2 mons 3 days|1 day 02:03:04.5|1 year 6 mons

SELECT interval '1.75 months' AS a,
       interval '1.5 weeks' AS b,
       interval '0.5 day' AS c,
       interval '@ 1 day ago' AS d,
       interval '1 day -1 hour ago' AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|1 mon 22 days 12:00:00|10 days 12:00:00|12:00:00|-1 days|-1 days +01:00:00

SELECT interval 'P1Y2M3DT4H5M6.5S' AS a,
       interval 'P0001-02-03T04:05:06' AS b,
       interval 'P2W' AS c,
       interval 'PT0S' AS d,
       interval 'P-1.5D' AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|1 year 2 mons 3 days 04:05:06.5|1 year 2 mons 3 days 04:05:06|14 days|00:00:00|-1 days -12:00:00

SELECT interval '1:2' AS a,
       interval '1:2.5' AS b,
       interval '100:00:00' AS c,
       interval '1 decade 2 centuries 1 millennium' AS d,
       interval '5 ms 3 us' AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|01:02:00|00:01:02.5|100:00:00|1210 years|00:00:00.005003

SELECT interval '1 day, 2 hours' AS a,
       interval '+ 1 day' AS b,
       interval '1 day 5' AS c,
       interval '1-2 3 4:5:6' AS d,
       interval '1 2 hours' AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|1 day 02:00:00|1 day|1 day 00:00:05|1 year 2 mons 3 days 04:05:06|1 day 02:00:00

SELECT interval '.5 sec' AS a,
       interval '-0.000001 s' AS b,
       interval '1 month - 1 day' AS c,
       interval '-infinity' AS d;
--|[a interval, b interval, c interval, d interval]
--|00:00:00.5|-00:00:00.000001|1 mon -1 days|-infinity

SELECT interval '';
--|error 22007

SELECT interval 'day';
--|error 22007

SELECT interval '1-13';
--|error 22015

SELECT interval '1 2';
--|error 22007

SELECT interval '2024-01-01';
--|error 22007

SELECT interval '1e3 sec';
--|error 22007

SELECT interval '200000000 years';
--|error 22008

SELECT interval '1 fortnight';
--|error 22007

SELECT interval '1 quarter';
--|error 22007

SELECT interval 'P';
--|error 22007

SELECT interval '1' day AS a,
       interval '1.5' day AS b,
       interval '1y2mon3d' day AS c,
       interval '1d2h3m4.5s' day AS d,
       interval '1 day -1 hour ago' day AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|1 day|1 day|1 year 2 mons 3 days|1 day|-1 days

SELECT interval '100:00:00' day AS a,
       interval '1 decade 2 centuries 1 millennium' day AS b,
       interval '5 ms 3 us' day AS c,
       interval '+ 1 day' day AS d,
       interval '-0.000001 s' day AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|00:00:00|1210 years|00:00:00|1 day|00:00:00

SELECT interval '' day;
--|error 22007

SELECT interval '1:61' day;
--|error 22015

SELECT interval '1.5' year AS a,
       interval '1-2' year AS b,
       interval '-1-2' year AS c,
       interval '1.5 weeks' year AS d,
       interval '1 day -1 hour ago' year AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|1 year|1 year|-1 years|00:00:00|00:00:00

SELECT interval 'P0001-02-03T04:05:06' year AS a,
       interval 'PT0S' year AS b,
       interval 'P-1.5D' year AS c,
       interval '1:2' year AS d,
       interval '-infinity' year AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|1 year|00:00:00|00:00:00|00:00:00|-infinity

SELECT interval '1 2' year;
--|error 22007

SELECT interval 'P' year;
--|error 22007

SELECT interval '1' minute to second AS a,
       interval '3 4:05:06' minute to second AS b,
       interval '-3 4:05:06' minute to second AS c,
       interval 'P1Y2M3DT4H5M6.5S' minute to second AS d,
       interval 'P0001-02-03T04:05:06' minute to second AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|00:00:01|3 days 04:05:06|-3 days +04:05:06|1 year 2 mons 3 days 04:05:06.5|1 year 2 mons 3 days 04:05:06

SELECT interval 'PT0S' minute to second AS a,
       interval 'P-1.5D' minute to second AS b,
       interval '1:2' minute to second AS c,
       interval '.5 sec' minute to second AS d,
       interval '-infinity' minute to second AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|00:00:00|-1 days -12:00:00|00:01:02|00:00:00.5|-infinity

SELECT interval '1:61' minute to second;
--|error 22015

SELECT interval '1 day 1 day' minute to second;
--|error 22007

SELECT interval '1' hour to minute AS a,
       interval '1 year 2 months 3 days 4 hours 5 minutes 6 seconds' hour to minute AS b,
       interval '1d2h3m4.5s' hour to minute AS c,
       interval '1.75 months' hour to minute AS d,
       interval '1.5 weeks' hour to minute AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|00:01:00|1 year 2 mons 3 days 04:05:00|1 day 02:03:00|1 mon 22 days 12:00:00|10 days 12:00:00

SELECT interval '@ 1 day ago' hour to minute AS a,
       interval 'P0001-02-03T04:05:06' hour to minute AS b,
       interval '1:2' hour to minute AS c,
       interval '100:00:00' hour to minute AS d,
       interval '+ 1 day' hour to minute AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|-1 days|1 year 2 mons 3 days 04:05:00|01:02:00|100:00:00|1 day

SELECT interval 'day' hour to minute;
--|error 22007

SELECT interval '1 fortnight' hour to minute;
--|error 22007

SELECT interval '1' second(1) AS a,
       interval '1.5' second(1) AS b,
       interval '1y2mon3d' second(1) AS c,
       interval '1.5 weeks' second(1) AS d,
       interval 'P0001-02-03T04:05:06' second(1) AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|00:00:01|00:00:01.5|1 year 2 mons 3 days|10 days 12:00:00|1 year 2 mons 3 days 04:05:06

SELECT interval 'P2W' second(1) AS a,
       interval 'PT0S' second(1) AS b,
       interval '1 decade 2 centuries 1 millennium' second(1) AS c,
       interval '5 ms 3 us' second(1) AS d,
       interval '1 day 5' second(1) AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|14 days|00:00:00|1210 years|00:00:00|1 day 00:00:05

SELECT interval 'P' second(1);
--|error 22007

SELECT interval '1:61' second(1);
--|error 22015

SELECT interval '1 2' day to hour AS a,
       interval '-1-2' day to hour AS b,
       interval '1 year 2 months 3 days 4 hours 5 minutes 6 seconds' day to hour AS c,
       interval '1y2mon3d' day to hour AS d,
       interval '1.5 weeks' day to hour AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|1 day 02:00:00|-1 years -2 mons|1 year 2 mons 3 days 04:00:00|1 year 2 mons 3 days|10 days 12:00:00

SELECT interval 'P-1.5D' day to hour AS a,
       interval '+ 1 day' day to hour AS b,
       interval '1-2 3 4:5:6' day to hour AS c,
       interval '1 2 hours' day to hour AS d,
       interval '-infinity' day to hour AS e;
--|[a interval, b interval, c interval, d interval, e interval]
--|-1 days -12:00:00|1 day|1 year 2 mons 3 days 04:00:00|1 day 02:00:00|-infinity

SELECT interval '1 day 1 day' day to hour;
--|error 22007

SELECT interval '1e3 sec' day to hour;
--|error 22007

SELECT '0'::int2 AS a,
       '-0'::int2 AS b,
       '+5'::int2 AS c,
       ' 12 '::int2 AS d,
       '1_000'::int2 AS e;
--|[a int2, b int2, c int2, d int2, e int2]
--|0|0|5|12|1000

SELECT '0x1F'::int2 AS a,
       '-0b101'::int2 AS b,
       '0o17'::int2 AS c;
--|[a int2, b int2, c int2]
--|31|-5|15

SELECT '-'::int2;
--|error 22P02

SELECT '16777217'::int2;
--|error 22003

SELECT '0'::int4 AS a,
       '+5'::int4 AS b,
       ' 12 '::int4 AS c,
       '1_000'::int4 AS d,
       '0x1F'::int4 AS e;
--|[a int4, b int4, c int4, d int4, e int4]
--|0|5|12|1000|31

SELECT '-0b101'::int4 AS a,
       '0o17'::int4 AS b,
       '32768'::int4 AS c,
       '1234567'::int4 AS d,
       '16777217'::int4 AS e;
--|[a int4, b int4, c int4, d int4, e int4]
--|-5|15|32768|1234567|16777217

SELECT 'of'::int4;
--|error 22P02

SELECT 'infinity'::int4;
--|error 22P02

SELECT '0'::int8 AS a,
       '1_000'::int8 AS b,
       '0x1F'::int8 AS c,
       '-0b101'::int8 AS d,
       '0o17'::int8 AS e;
--|[a int8, b int8, c int8, d int8, e int8]
--|0|1000|31|-5|15

SELECT '32768'::int8 AS a,
       '-2147483649'::int8 AS b,
       '123456789012345'::int8 AS c,
       '1234567'::int8 AS d,
       '16777217'::int8 AS e;
--|[a int8, b int8, c int8, d int8, e int8]
--|32768|-2147483649|123456789012345|1234567|16777217

SELECT '0.000'::int8;
--|error 22P02

SELECT '1e22'::int8;
--|error 22P02

SELECT '0'::numeric AS a,
       '+5'::numeric AS b,
       ' 12 '::numeric AS c,
       '1_000'::numeric AS d,
       '0x1F'::numeric AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|0|5|12|1000|31

SELECT '-0b101'::numeric AS a,
       '0o17'::numeric AS b,
       '.5'::numeric AS c,
       '1e3'::numeric AS d,
       '1E-3'::numeric AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|-5|15|0.5|1000|0.001

SELECT '1.50e1'::numeric AS a,
       '32768'::numeric AS b,
       '-2147483649'::numeric AS c,
       '9223372036854775808'::numeric AS d,
       'nan'::numeric AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|15.0|32768|-2147483649|9223372036854775808|NaN

SELECT '-inf'::numeric AS a,
       'infinity'::numeric AS b,
       '1e39'::numeric AS c,
       '999.995'::numeric AS d,
       '0.000'::numeric AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|-Infinity|Infinity|1000000000000000000000000000000000000000|999.995|0.000

SELECT '123456789012345678901234567890.123'::numeric AS a,
       '123456789012345'::numeric AS b,
       '1234567'::numeric AS c,
       '0.0001'::numeric AS d,
       '0.00001'::numeric AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|123456789012345678901234567890.123|123456789012345|1234567|0.0001|0.00001

SELECT '1e22'::numeric AS a,
       '1e23'::numeric AS b,
       '5e-324'::numeric AS c,
       '16777217'::numeric AS d,
       '1.17549435e-38'::numeric AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|10000000000000000000000|100000000000000000000000|0.000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000005|16777217|0.0000000000000000000000000000000000000117549435

SELECT '1,5'::numeric;
--|error 22P02

SELECT '-'::numeric;
--|error 22P02

SELECT 'FALSE'::numeric;
--|error 22P02

SELECT ''::numeric;
--|error 22P02

SELECT 'of'::numeric;
--|error 22P02

SELECT '0'::numeric(5,2) AS a,
       ' 12 '::numeric(5,2) AS b,
       '-0b101'::numeric(5,2) AS c,
       '.5'::numeric(5,2) AS d,
       '1E-3'::numeric(5,2) AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|0.00|12.00|-5.00|0.50|0.00

SELECT '1.50e1'::numeric(5,2) AS a,
       'nan'::numeric(5,2) AS b,
       '0.00001'::numeric(5,2) AS c,
       '5e-324'::numeric(5,2) AS d,
       '1.17549435e-38'::numeric(5,2) AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|15.00|NaN|0.00|0.00|0.00

SELECT ''::numeric(5,2);
--|error 22P02

SELECT '1e400'::numeric(5,2);
--|error 22003

SELECT ' 12 '::numeric(3,-1) AS a,
       '1_000'::numeric(3,-1) AS b,
       '-0b101'::numeric(3,-1) AS c,
       '1.'::numeric(3,-1) AS d,
       '.5'::numeric(3,-1) AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|10|1000|-10|0|0

SELECT '1.50e1'::numeric(3,-1) AS a,
       '1e-400'::numeric(3,-1) AS b,
       '999.995'::numeric(3,-1) AS c,
       '0.000'::numeric(3,-1) AS d,
       '5e-324'::numeric(3,-1) AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|20|0|1000|0|0

SELECT '1e'::numeric(3,-1);
--|error 22P02

SELECT 'infinity'::numeric(3,-1);
--|error 22003

SELECT '0'::numeric(2,4) AS a,
       '-0'::numeric(2,4) AS b,
       '1E-3'::numeric(2,4) AS c,
       'nan'::numeric(2,4) AS d,
       '1e-400'::numeric(2,4) AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|0.0000|0.0000|0.0010|NaN|0.0000

SELECT '0.000'::numeric(2,4) AS a,
       '0.0001'::numeric(2,4) AS b,
       '0.00001'::numeric(2,4) AS c,
       '5e-324'::numeric(2,4) AS d,
       '1.17549435e-38'::numeric(2,4) AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|0.0000|0.0001|0.0000|0.0000|0.0000

SELECT 't'::numeric(2,4);
--|error 22P02

SELECT '32768'::numeric(2,4);
--|error 22003

SELECT '0'::float4 AS a,
       '1.'::float4 AS b,
       '1.50e1'::float4 AS c,
       '32768'::float4 AS d,
       'nan'::float4 AS e;
--|[a float4, b float4, c float4, d float4, e float4]
--|0|1|15|32768|NaN

SELECT '-inf'::float4 AS a,
       '999.995'::float4 AS b,
       '1234567'::float4 AS c,
       '0.00001'::float4 AS d,
       '1e23'::float4 AS e;
--|[a float4, b float4, c float4, d float4, e float4]
--|-Infinity|999.995|1.234567e+06|1e-05|1e+23

SELECT ''::float4;
--|error 22P02

SELECT 'FALSE'::float4;
--|error 22P02

SELECT '0'::float8 AS a,
       '-0'::float8 AS b,
       '+5'::float8 AS c,
       ' 12 '::float8 AS d,
       '1.'::float8 AS e;
--|[a float8, b float8, c float8, d float8, e float8]
--|0|-0|5|12|1

SELECT '.5'::float8 AS a,
       '1e3'::float8 AS b,
       '1E-3'::float8 AS c,
       '1.50e1'::float8 AS d,
       '32768'::float8 AS e;
--|[a float8, b float8, c float8, d float8, e float8]
--|0.5|1000|0.001|15|32768

SELECT '-2147483649'::float8 AS a,
       '9223372036854775808'::float8 AS b,
       'nan'::float8 AS c,
       '-inf'::float8 AS d,
       'infinity'::float8 AS e;
--|[a float8, b float8, c float8, d float8, e float8]
--|-2147483649|9.223372036854776e+18|NaN|-Infinity|Infinity

SELECT '1e39'::float8 AS a,
       '999.995'::float8 AS b,
       '0.000'::float8 AS c,
       '123456789012345678901234567890.123'::float8 AS d,
       '1e15'::float8 AS e;
--|[a float8, b float8, c float8, d float8, e float8]
--|1e+39|999.995|0|1.2345678901234568e+29|1e+15

SELECT '123456789012345'::float8 AS a,
       '1234567'::float8 AS b,
       '0.0001'::float8 AS c,
       '0.00001'::float8 AS d,
       '1e22'::float8 AS e;
--|[a float8, b float8, c float8, d float8, e float8]
--|123456789012345|1234567|0.0001|1e-05|1e+22

SELECT '1e23'::float8 AS a,
       '16777217'::float8 AS b,
       '1.17549435e-38'::float8 AS c;
--|[a float8, b float8, c float8]
--|9.999999999999999e+22|16777217|1.17549435e-38

SELECT '.'::float8;
--|error 22P02

SELECT '1,5'::float8;
--|error 22P02

SELECT '1_000'::float8;
--|error 22P02

SELECT 'of'::float8;
--|error 22P02

SELECT '0'::bool AS a,
       't'::bool AS b,
       'yes'::bool AS c,
       'of'::bool AS d,
       'FALSE'::bool AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|t|f|f

SELECT '-'::bool;
--|error 22P02

SELECT '0o17'::bool;
--|error 22P02

SELECT '0'::oid AS a,
       '-0'::oid AS b,
       '+5'::oid AS c,
       ' 12 '::oid AS d,
       '0x1F'::oid AS e;
--|[a oid, b oid, c oid, d oid, e oid]
--|0|0|5|12|31

SELECT '32768'::oid AS a,
       '1234567'::oid AS b,
       '16777217'::oid AS c;
--|[a oid, b oid, c oid]
--|32768|1234567|16777217

SELECT 'yes'::oid;
--|error 22P02

SELECT 'FALSE'::oid;
--|error 22P02

SELECT '{}'::text[] AS a,
       '{{}}'::text[] AS b,
       '{1,2}'::text[] AS c,
       ' { 1 , 2 } '::text[] AS d,
       '{"1","NULL",null}'::text[] AS e;
--|[a _text, b _text, c _text, d _text, e _text]
--|{}|{}|{1,2}|{1,2}|{1,"NULL",NULL}

SELECT '{{}}'::int[] AS a,
       '{{},{}}'::int[] AS b,
       '{1,2}'::int[] AS c,
       ' { 1 , 2 } '::int[] AS d,
       '[0:1]={1,2}'::int[] AS e;
--|[a _int4, b _int4, c _int4, d _int4, e _int4]
--|{}|{}|{1,2}|{1,2}|[0:1]={1,2}

SELECT '[2]={1,2}'::int[] AS a,
       '{}'::varchar(1)[] AS b,
       '{{}}'::varchar(1)[] AS c,
       '{{},{}}'::varchar(1)[] AS d,
       '{1,2}'::varchar(1)[] AS e;
--|[a _int4, b _varchar, c _varchar, d _varchar, e _varchar]
--|{1,2}|{}|{}|{}|{1,2}

SELECT ' { 1 , 2 } '::varchar(1)[] AS a,
       '{"1","NULL",null}'::varchar(1)[] AS b,
       '{a b,"c\"d",e\,f,""}'::varchar(1)[] AS c,
       '[0:1]={1,2}'::varchar(1)[] AS d,
       '[2]={1,2}'::varchar(1)[] AS e;
--|[a _varchar, b _varchar, c _varchar, d _varchar, e _varchar]
--|{1,2}|{1,N,NULL}|{a,c,e,""}|[0:1]={1,2}|{1,2}

SELECT '{{1},{2,3}}'::varchar(1)[];
--|error 22P02

SELECT '[2:1]={}'::varchar(1)[];
--|error 2202E

SELECT '{{{{{{{1}}}}}}}'::text[];
--|error 54000

SELECT '{,}'::text[];
--|error 22P02

SELECT '1}'::varchar(1)[];
--|error 22P02

SELECT '{{{{{{{1}}}}}}}'::varchar(1)[];
--|error 54000

SELECT '{{1},{2,3}}'::text[];
--|error 22P02

SELECT '1}'::int[];
--|error 22P02

SELECT '{1}x'::int[];
--|error 22P02

SELECT '{"a"b}'::int[];
--|error 22P02

SELECT 'A0EEBC999C0B4EF8BB6D6BB9BD380A11'::bytea AS a,
       '1 2'::bytea AS b,
       'é'::bytea AS c,
       '{"a":1e2,"b":-0.0,"aa":"\u00e9\ud83d\ude00\/\u001f"}'::json AS d,
       '"\u0000"'::json AS e;
--|[a bytea, b bytea, c bytea, d json, e json]
--|\x4130454542433939394330423445463842423644364242394244333830413131|\x312032|\xc3a9|{"a":1e2,"b":-0.0,"aa":"\u00e9\ud83d\ude00\/\u001f"}|"\u0000"

SELECT '\xzz'::"char" AS a,
       'a\\b\001'::"char" AS b,
       'A0EEBC999C0B4EF8BB6D6BB9BD380A11'::"char" AS c,
       '{"a":1e2,"b":-0.0,"aa":"\u00e9\ud83d\ude00\/\u001f"}'::"char" AS d,
       '"\u0000"'::"char" AS e;
--|[a char, b char, c char, d char, e char]
--|\|a|A|{|"

SELECT 'tru'::"char" AS a,
       '{"a":1,"a":2}'::"char" AS b,
       '\x0A ff'::name AS c,
       '\x1'::name AS d,
       '\xzz'::name AS e;
--|[a char, b char, c name, d name, e name]
--|t|{|\x0A ff|\x1|\xzz

SELECT 'a\\b\001'::name AS a,
       'A0EEBC999C0B4EF8BB6D6BB9BD380A11'::name AS b,
       '{a0eebc99-9c0b4ef8-bb6d6bb9-bd380a11}'::name AS c,
       '"\u0000"'::name AS d,
       '"\ud83d"'::name AS e;
--|[a name, b name, c name, d name, e name]
--|a\\b\001|A0EEBC999C0B4EF8BB6D6BB9BD380A11|{a0eebc99-9c0b4ef8-bb6d6bb9-bd380a11}|"\u0000"|"\ud83d"

SELECT '[1,]'::name AS a,
       '01'::name AS b,
       '1 2'::name AS c,
       'tru'::name AS d,
       'é'::name AS e;
--|[a name, b name, c name, d name, e name]
--|[1,]|01|1 2|tru|é

SELECT ''::name AS a,
       '{a0eebc99-9c0b4ef8-bb6d6bb9-bd380a11}'::char(3) AS b,
       '"\ud83d"'::char(3) AS c,
       '01'::char(3) AS d,
       ''::char(3) AS e;
--|[a name, b bpchar, c bpchar, d bpchar, e bpchar]
--||{a0|"\u|01 |   

SELECT 'a\\b\001'::jsonb;
--|error 22P02

SELECT '[1,]'::uuid;
--|error 22P02

SELECT '\x1'::bytea;
--|error 22023

SELECT '1 2'::jsonb;
--|error 22P02

SELECT '\9'::bytea;
--|error 22P02

SELECT '\x0A ff'::jsonb;
--|error 22P02

SELECT 'tru'::uuid;
--|error 22P02

SELECT 'tru'::jsonb;
--|error 22P02

SELECT '\xzz'::jsonb;
--|error 22P02

SELECT '1 2'::json;
--|error 22P02

SET DateStyle = 'ISO, DMY';
--|done 0

SELECT '01/02/03'::date::text;
--|[text text]
--|2003-02-01

SET IntervalStyle = sql_standard;
--|done 0

SELECT unnest(ARRAY['0', '1-2', '3 4:05:06.5', '1 mon -1 day 1 sec', '-1 sec']::interval[]);
--|[unnest interval]
--|+0-1 -1 +0:00:01
--|-0:00:01
--|0
--|1-2
--|3 4:05:06.5

SET IntervalStyle = iso_8601;
--|done 0

SELECT unnest(ARRAY['0', '1-2', '3 4:05:06.5', '1 mon -1 day 1 sec', '-1 sec']::interval[]);
--|[unnest interval]
--|P1M-1DT1S
--|P1Y2M
--|P3DT4H5M6.5S
--|PT-1S
--|PT0S

SET IntervalStyle = postgres_verbose;
--|done 0

SELECT unnest(ARRAY['0', '1-2', '3 4:05:06.5', '1 mon -1 day 1 sec', '-1 sec']::interval[]);
--|[unnest interval]
--|@ 0
--|@ 1 mon -1 days 1 sec
--|@ 1 sec ago
--|@ 1 year 2 mons
--|@ 3 days 4 hours 5 mins 6.5 secs

SET bytea_output = escape;
--|done 0

SELECT '\x00415c'::bytea::text;
--|[text text]
--|\000A\\

SET extra_float_digits = -3;
--|done 0

SELECT (1 / 3::float8)::text, 1e10::float4::text;
--|[text text, text text]
--|0.333333333333|1e+10

SELECT interval '1 day+2 hours';
--|error 22007

RESET IntervalStyle;
--|done 0

SELECT interval '1d2h3m4s', interval '1 mon+2 days', interval '1 hour ago', interval '1day 2hours', interval '@ 1 min, 2 s';
--|[interval interval, interval interval, interval interval, interval interval, interval interval]
--|1 day 02:03:04|1 mon 2 days|-01:00:00|1 day 02:00:00|00:01:02

SELECT interval '1 day2:03';
--|error 22007
