SET TIME ZONE 'America/New_York';
--|done 0

SELECT ('a  '::bpchar !~ 'héllo wörld'::text) AS a,
       ('a'::bpchar !~ '%b_'::text) AS b,
       ('a'::bpchar !~ 'b'::text) AS c,
       ('a'::name !~ ','::text) AS d,
       ('abc'::name !~ ' a,b,,c '::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|t|t|t|t

SELECT ('latin1'::name !~ 'abc'::text) AS a,
       (' a,b,,c '::text !~ 'Ab1 x'::text) AS b,
       ('%b_'::text !~ ''::text) AS c,
       ('a'::text !~ 'abc'::text) AS d,
       ('abc'::text !~ 'b'::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|t|f|t|f

SELECT ('a  '::bpchar !~* 'a'::text) AS a,
       ('a  '::bpchar !~* 'abc'::text) AS b,
       ('abc'::bpchar !~* 'abc'::text) AS c,
       ('UTF8'::name !~* ','::text) AS d,
       ('a'::name !~* ','::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|f|t|t

SELECT ('a'::name !~* 'a'::text) AS a,
       ('a'::name !~* 'héllo wörld'::text) AS b,
       ('latin1'::name !~* 'héllo wörld'::text) AS c,
       (' a,b,,c '::text !~* ','::text) AS d,
       (''::text !~* 'a'::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|t|f|t

SELECT ('a'::bpchar !~~ '%b_'::text) AS a,
       ('a'::bpchar !~~ ','::text) AS b,
       ('abc'::bpchar !~~ 'b'::text) AS c,
       ('UTF8'::name !~~ ''::text) AS d,
       ('UTF8'::name !~~ ','::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|t|t|t|t

SELECT (NULL::name !~~ 'a'::text) AS a,
       ('Ab1 x'::text !~~ ','::text) AS b,
       ('a'::text !~~ ','::text) AS c,
       ('b'::text !~~ ','::text) AS d,
       ('b'::text !~~ 'b'::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|NULL|t|t|t|f

SELECT (''::bpchar !~~* 'b'::text) AS a,
       ('a  '::bpchar !~~* ''::text) AS b,
       ('a  '::bpchar !~~* ','::text) AS c,
       ('a  '::bpchar !~~* 'b'::text) AS d,
       ('a'::bpchar !~~* ','::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|t|t|t|t

SELECT ('a'::name !~~* NULL::text) AS a,
       ('latin1'::name !~~* 'a'::text) AS b,
       ('latin1'::name !~~* 'abc'::text) AS c,
       (''::text !~~* 'b'::text) AS d,
       ('b'::text !~~* ''::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|NULL|t|t|t|t

SELECT ('1'::int8 # '0'::int8) AS a,
       ('9'::int8 # '1'::int8) AS b,
       ('-2147483648'::int4 # '1'::int4) AS c,
       ('2'::int4 # '-1'::int4) AS d,
       (NULL::int4 # '-1'::int4) AS e;
--|[a int8, b int8, c int4, d int4, e int4]
--|1|8|-2147483647|-3|NULL

SELECT ('-32768'::int2 # '-32768'::int2) AS a,
       ('-32768'::int2 # '7'::int2) AS b,
       ('0'::int2 # '32767'::int2) AS c,
       ('7'::int2 # '-32768'::int2) AS d,
       ('7'::int2 # '0'::int2) AS e;
--|[a int2, b int2, c int2, d int2, e int2]
--|0|-32761|32767|-32761|7

SELECT ('[1, "a" ,[2], null]'::jsonb #- '{0}'::text[]) AS a,
       ('[]'::jsonb #- '{0}'::text[]) AS b,
       ('[]'::jsonb #- '{5}'::text[]) AS c,
       ('[]'::jsonb #- '{a}'::text[]) AS d,
       ('[]'::jsonb #- '{b,2}'::text[]) AS e;
--|[a jsonb, b jsonb, c jsonb, d jsonb, e jsonb]
--|["a", [2], null]|[]|[]|[]|[]

SELECT ('{}'::jsonb #- '{b,2}'::text[]) AS a,
       ('{}'::jsonb #- '{}'::text[]) AS b,
       (NULL::jsonb #- '{0}'::text[]) AS c;
--|[a jsonb, b jsonb, c jsonb]
--|{}|{}|NULL

SELECT ('true'::jsonb #- '{b,2}'::text[]);
--|error 22023

SELECT ('null'::jsonb #- '{{a,b},{c,d}}'::text[]);
--|error 2202E

SELECT ('[1, "a" ,[2], null]'::jsonb #- '{a,NULL}'::text[]);
--|error 22P02

SELECT ('[1, "a" ,[2], null]'::json #> '{5}'::text[]) AS a,
       ('[1, "a" ,[2], null]'::json #> '{}'::text[]) AS b,
       ('[]'::json #> '{{a,b},{c,d}}'::text[]) AS c,
       ('true'::json #> '{0}'::text[]) AS d,
       ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::json #> '{}'::text[]) AS e;
--|[a json, b json, c json, d json, e json]
--|NULL|[1, "a" ,[2], null]|NULL|NULL|{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}

SELECT (NULL::json #> '{a,NULL}'::text[]) AS a,
       ('"a"'::jsonb #> '{a,NULL}'::text[]) AS b,
       ('null'::jsonb #> '{b,-1,c}'::text[]) AS c,
       ('true'::jsonb #> '{0}'::text[]) AS d,
       ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb #> '{a,NULL}'::text[]) AS e;
--|[a json, b jsonb, c jsonb, d jsonb, e jsonb]
--|NULL|NULL|NULL|NULL|NULL

SELECT ('"a"'::json #>> '{b,-1,c}'::text[]) AS a,
       ('[1, "a" ,[2], null]'::json #>> '{a,NULL}'::text[]) AS b,
       ('[]'::json #>> '{a}'::text[]) AS c,
       ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::json #>> '{}'::text[]) AS d,
       ('[]'::jsonb #>> '{}'::text[]) AS e;
--|[a text, b text, c text, d text, e text]
--|NULL|NULL|NULL|{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}|[]

SELECT ('null'::jsonb #>> '{0}'::text[]) AS a,
       ('null'::jsonb #>> '{a,NULL}'::text[]) AS b,
       ('null'::jsonb #>> '{b,-1,c}'::text[]) AS c,
       ('null'::jsonb #>> '{}'::text[]) AS d,
       ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb #>> '{0}'::text[]) AS e;
--|[a text, b text, c text, d text, e text]
--|NULL|NULL|NULL|NULL|NULL

SELECT ('-20'::int8)::int4 AS a,
       ('-1'::int8)::int2 AS b,
       ('-20'::int8)::int2 AS c,
       ('abc '::varchar)::"char" AS d,
       ('a  '::bpchar)::"char" AS e;
--|[a int4, b int2, c int2, d char, e char]
--|-20|-1|-20|a|a

SELECT ('0'::float8)::int8 AS a,
       ('1e-300'::float8)::int8 AS b,
       ('90'::float8)::int8 AS c,
       (NULL::float8)::int8 AS d,
       ('90'::float8)::int4 AS e;
--|[a int8, b int8, c int8, d int8, e int4]
--|0|0|90|NULL|90

SELECT ('0'::float8)::numeric AS a,
       ('0.5'::float8)::numeric AS b,
       ('1'::float8)::numeric AS c,
       ('1e308'::float8)::numeric AS d,
       ('30'::float8)::numeric AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|0|0.5|1|100000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000|30

SELECT ('2.5'::float8)::float4 AS a,
       ('0.1'::float8)::int2 AS b,
       ('45'::float8)::int2 AS c,
       ('90'::float8)::int2 AS d,
       ('-1'::int4)::int2 AS e;
--|[a float4, b int2, c int2, d int2, e int2]
--|2.5|0|45|90|-1

SELECT ('-1 year -2 mons 3 days 04:05:06.7'::interval)::time AS a,
       (NULL::interval)::time AS b,
       ('-1'::numeric)::int4 AS c,
       ('-2.50'::numeric)::int4 AS d,
       ('0.00'::numeric)::int2 AS e;
--|[a time, b time, c int4, d int4, e int2]
--|04:05:06.7|NULL|-1|-3|0

SELECT ('0'::float4)::int8 AS a,
       (NULL::float4)::numeric AS b,
       ('-2.5'::float4)::int2 AS c,
       ('1.5'::float4)::int2 AS d,
       (' a,b,,c '::text)::"char" AS e;
--|[a int8, b numeric, c int2, d int2, e char]
--|0|NULL|-2|2| 

SELECT (''::text)::"char" AS a,
       ('1969-07-20 20:17:40.123456'::timestamptz)::date AS b,
       ('2024-01-31 23:59:59.5'::timestamptz)::time AS c,
       ('1969-07-20 20:17:40.123456'::timestamptz)::timestamp AS d,
       ('2024-03-10 02:30'::timestamptz)::timestamp AS e;
--|[a char, b date, c time, d timestamp, e timestamp]
--||1969-07-20|23:59:59.5|1969-07-20 20:17:40.123456|2024-03-10 03:30:00

SELECT ('2024-11-03 01:30'::timestamptz)::timestamp AS a,
       (NULL::timestamptz)::timestamp AS b,
       ('1969-07-20 20:17:40.123456'::timestamp)::date AS c,
       ('2024-01-31 23:59:59.5'::timestamp)::date AS d,
       ('infinity'::timestamp)::time AS e;
--|[a timestamp, b timestamp, c date, d date, e time]
--|2024-11-03 01:30:00|NULL|1969-07-20|2024-01-31|NULL

SELECT ('Infinity'::float8)::int2;
--|error 22003

SELECT ('1e-300'::float8)::float4;
--|error 22003

SELECT ('Infinity'::float8)::int8;
--|error 22003

SELECT ('t'::bool)::int4 AS a,
       ('a'::varchar)::varchar AS b,
       ('abc '::varchar)::varchar AS c,
       ('1'::int4)::"char" AS d,
       ('12'::int4)::"char" AS e;
--|[a int4, b varchar, c varchar, d char, e char]
--|1|a|abc ||

SELECT ('-3'::int4)::bool AS a,
       ('1'::int4)::bool AS b,
       (' 3.0'::jsonb)::float8 AS c,
       (' 3.0'::jsonb)::int4 AS d,
       (' 3.0'::jsonb)::int2 AS e;
--|[a bool, b bool, c float8, d int4, e int2]
--|t|t|3|3|3

SELECT ('[]'::jsonb)::int4;
--|error 22023

SELECT ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb)::float8;
--|error 22023

SELECT ('{}'::jsonb)::numeric;
--|error 22023

SELECT ('-9223372036854775808'::int8)::float8 AS a,
       ('1'::int8)::numeric AS b,
       (NULL::int8)::numeric AS c,
       ('9'::int8)::oid AS d,
       ('0'::int8)::regclass::oid AS e;
--|[a float8, b numeric, c numeric, d oid, e oid]
--|-9.223372036854776e+18|1|NULL|9|0

SELECT ('9'::int8)::regnamespace::oid AS a,
       ('1'::int8)::regprocedure::oid AS b,
       (''::varchar)::varchar AS c,
       ('a  '::bpchar)::varchar AS d,
       (''::bpchar)::name AS e;
--|[a oid, b oid, c varchar, d varchar, e name]
--|9|1||a|

SELECT ('2021-01-03'::date)::timestamp AS a,
       ('infinity'::date)::timestamp AS b,
       ('-1'::int4)::float8 AS c,
       ('2'::int4)::float8 AS d,
       ('2147483647'::int4)::float8 AS e;
--|[a timestamp, b timestamp, c float8, d float8, e float8]
--|2021-01-03 00:00:00|infinity|-1|2|2147483647

SELECT ('0'::int4)::oid AS a,
       ('-1'::int4)::float4 AS b,
       ('3'::int4)::float4 AS c,
       ('12'::int4)::regnamespace::oid AS d,
       ('-2147483648'::int4)::regproc::oid AS e;
--|[a oid, b float4, c float4, d oid, e oid]
--|0|-1|3|12|2147483648

SELECT ('0'::int4)::regprocedure::oid AS a,
       ('65'::int4)::regprocedure::oid AS b,
       ('5'::int4)::regrole::oid AS c,
       ('-1'::int4)::regtype::oid AS d,
       ('12'::int4)::regtype::oid AS e;
--|[a oid, b oid, c oid, d oid, e oid]
--|0|65|5|4294967295|12

SELECT ('2024'::int4)::regtype::oid AS a,
       ('Infinity'::numeric)::float8 AS b,
       ('0.00'::numeric)::numeric AS c,
       ('1.05'::numeric)::numeric AS d,
       ('99999999999999999999.5'::numeric)::numeric AS e;
--|[a oid, b float8, c numeric, d numeric, e numeric]
--|2024|Infinity|0.00|1.05|99999999999999999999.5

SELECT ('NaN'::numeric)::numeric AS a,
       ('-Infinity'::numeric)::float4 AS b,
       ('-32768'::int2)::float4 AS c,
       ('-1'::int2)::regclass::oid AS d,
       ('1'::int2)::regnamespace::oid AS e;
--|[a numeric, b float4, c float4, d oid, e oid]
--|NaN|-Infinity|-32768|4294967295|1

SELECT ('0'::int2)::regprocedure::oid AS a,
       (NULL::int2)::regrole::oid AS b,
       ('12:34:56.789'::time)::interval AS c,
       ('-infinity'::timestamptz)::timestamptz AS d,
       ('0100-06-01 12:00 BC'::timestamp)::timestamp AS e;
--|[a oid, b oid, c interval, d timestamptz, e timestamp]
--|0|NULL|12:34:56.789|-infinity|0100-06-01 12:00:00 BC

SELECT ('-20'::int8)::regprocedure::oid;
--|error 22003

SELECT ('9223372036854775807'::int8)::regprocedure::oid;
--|error 22003

SELECT ('-9223372036854775808'::int8)::regprocedure::oid;
--|error 22003

SELECT ('0'::int4 % '2147483647'::int4) AS a,
       ('1'::int4 % '2'::int4) AS b,
       ('3'::int4 % '3'::int4) AS c,
       ('0.00'::numeric % '-Infinity'::numeric) AS d,
       ('99999999999999999999.5'::numeric % '10'::numeric) AS e;
--|[a int4, b int4, c int4, d numeric, e numeric]
--|0|1|0|0.00|9.5

SELECT (NULL::numeric % '10'::numeric) AS a,
       ('-1'::int2 % '32767'::int2) AS b,
       ('0'::int2 % '1'::int2) AS c,
       ('32767'::int2 % '32767'::int2) AS d,
       ('7'::int2 % '7'::int2) AS e;
--|[a numeric, b int2, c int2, d int2, e int2]
--|NULL|-1|0|0|0

SELECT ('-32768'::int2 % '0'::int2);
--|error 22012

SELECT ('-9223372036854775808'::int8 % '0'::int8);
--|error 22012

SELECT ('0.001'::numeric % '0'::numeric);
--|error 22012

SELECT ('-20'::int8 & '-20'::int8) AS a,
       ('-9223372036854775808'::int8 & '-1'::int8) AS b,
       ('4000000000'::int8 & '9223372036854775807'::int8) AS c,
       ('-1'::int4 & '2147483647'::int4) AS d,
       ('-1'::int4 & '5'::int4) AS e;
--|[a int8, b int8, c int8, d int4, e int4]
--|-20|-9223372036854775808|4000000000|2147483647|5

SELECT ('12'::int4 & '-2147483648'::int4) AS a,
       ('12'::int4 & '12'::int4) AS b,
       ('3'::int4 & '0'::int4) AS c,
       ('3'::int4 & '3'::int4) AS d,
       ('32767'::int2 & '1'::int2) AS e;
--|[a int4, b int4, c int4, d int4, e int2]
--|0|12|0|3|1

SELECT ('[0:1]={5,2}'::int4[] && '{2}'::int4[]) AS a,
       ('[0:1]={5,2}'::int4[] && '{{1,2},{3,4}}'::int4[]) AS b,
       ('{1,2,3}'::int4[] && '{1,NULL,1}'::int4[]) AS c,
       ('{1,2,3}'::int4[] && '{}'::int4[]) AS d,
       ('{1,NULL,1}'::int4[] && '{{1,2},{3,4}}'::int4[]) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|t|t|f|t

SELECT ('{2}'::int4[] && '{1,NULL,1}'::int4[]) AS a,
       ('{2}'::int4[] && '{{1,2},{3,4}}'::int4[]) AS b,
       ('{{1,2},{3,4}}'::int4[] && '{2}'::int4[]) AS c,
       ('{}'::int4[] && '{}'::int4[]) AS d,
       (NULL::int4[] && '{2}'::int4[]) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|t|f|NULL

SELECT ('-0'::float8 * '45 days'::interval) AS a,
       (NULL::float8 * '1 mon -1 day'::interval) AS b,
       ('Infinity'::float8 * '123456.7'::float4) AS c,
       ('NaN'::float8 * '123456.7'::float4) AS d,
       ('5'::int4 * '7'::int2) AS e;
--|[a interval, b interval, c float8, d float8, e int4]
--|00:00:00|NULL|Infinity|NaN|35

SELECT ('1 day'::interval * '-0'::float8) AS a,
       ('-2.5'::float4 * '1'::float8) AS b,
       ('0'::float4 * '-3.5'::float8) AS c,
       ('3e38'::float4 * '-Infinity'::float8) AS d,
       ('Infinity'::float4 * '123456.789'::float8) AS e;
--|[a interval, b float8, c float8, d float8, e float8]
--|00:00:00|-2.5|-0|-Infinity|Infinity

SELECT ('1e308'::float8 * '1 mon -1 day'::interval);
--|error 22008

SELECT ('7'::int2 * '-32768'::int2);
--|error 22003

SELECT ('-9223372036854775808'::int8 * '2024'::int4);
--|error 22003

SELECT ('-20'::int8 + '9'::int8) AS a,
       ('0'::int8 + '9'::int8) AS b,
       ('-1'::int8 + '-3'::int4) AS c,
       ('-1'::int8 + '32767'::int2) AS d,
       ('4000000000'::int8 + '32767'::int2) AS e;
--|[a int8, b int8, c int8, d int8, e int8]
--|-11|9|-4|32766|4000032767

SELECT ('1999-12-31'::date + '5'::int4) AS a,
       ('infinity'::date + '36 hours'::interval) AS b,
       ('2024-02-29'::date + '12:34:56.789'::time) AS c,
       (+ ('0'::float8)) AS d,
       (+ ('1'::float8)) AS e;
--|[a date, b timestamp, c timestamp, d float8, e float8]
--|2000-01-05|infinity|2024-02-29 12:34:56.789|0|1

SELECT ('-Infinity'::float8 + '90'::float8) AS a,
       ('123456.789'::float8 + '-Infinity'::float8) AS b,
       ('1e308'::float8 + '-0'::float8) AS c,
       ('-3.5'::float8 + '3e38'::float4) AS d,
       (+ ('-2147483648'::int4)) AS e;
--|[a float8, b float8, c float8, d float8, e int4]
--|-Infinity|-Infinity|1e+308|3.0000000054977558e+38|-2147483648

SELECT (NULL::int4 + '-1'::int8) AS a,
       ('1'::int4 + '0044-03-15 BC'::date) AS b,
       ('2024'::int4 + '3'::int4) AS c,
       ('-1'::int4 + '0'::int2) AS d,
       ('-3'::int4 + '0'::int2) AS e;
--|[a int8, b date, c int4, d int4, e int4]
--|NULL|0044-03-16 BC|2027|-1|-3

SELECT (NULL::int4 + '7'::int2) AS a,
       (NULL::interval + '0001-01-01'::date) AS b,
       ('0'::interval + '-00:00:01.5'::interval) AS c,
       ('36 hours'::interval + '1 mon -1 day'::interval) AS d,
       ('36 hours'::interval + NULL::interval) AS e;
--|[a int4, b timestamp, c interval, d interval, e interval]
--|NULL|NULL|-00:00:01.5|1 mon -1 days +36:00:00|NULL

SELECT (+ ('-2.50'::numeric)) AS a,
       ('-2.5'::float4 + '123456.789'::float8) AS b,
       ('0'::float4 + '3e38'::float4) AS c,
       ('0.1'::float4 + '1.5'::float4) AS d,
       ('1e-40'::float4 + '0.1'::float4) AS e;
--|[a numeric, b float8, c float4, d float4, e float4]
--|-2.50|123454.289|3e+38|1.6|0.1

SELECT ('1e-40'::float4 + '1e-40'::float4) AS a,
       ('32767'::int2 + '1'::int8) AS b,
       ('-32768'::int2 + '65'::int4) AS c,
       ('24:00'::time + '1999-12-31'::date) AS d,
       ('23:59:59.999999'::time + '0'::interval) AS e;
--|[a float4, b int8, c int4, d timestamp, e time]
--|1.99999e-40|32768|-32703|2000-01-01 00:00:00|23:59:59.999999

SELECT ('23:59:59.999999'::time + '45 days'::interval) AS a,
       ('0100-06-01 12:00 BC'::timestamptz + '1 day'::interval) AS b,
       ('2024-01-31 23:59:59.5'::timestamptz + '1 mon -1 day'::interval) AS c,
       ('2024-11-03 01:30'::timestamptz + '1 day'::interval) AS d,
       ('infinity'::timestamp + '-00:00:01.5'::interval) AS e;
--|[a time, b timestamptz, c timestamptz, d timestamptz, e timestamp]
--|23:59:59.999999|0100-06-02 12:00:00-04:56:02 BC|2024-02-28 23:59:59.5-05|2024-11-04 01:30:00-05|infinity

SELECT ('-2147483648'::int4 + '-32768'::int2);
--|error 22003

SELECT ('2'::int4 + '9223372036854775807'::int8);
--|error 22003

SELECT ('2024-02-29'::date + '2147483647'::int4);
--|error 22008

SELECT (- ('1'::int8)) AS a,
       ('1'::int8 - '0'::int2) AS b,
       ('2021-01-03'::date - '1999-12-31'::date) AS c,
       ('2021-01-03'::date - '-3'::int4) AS d,
       ('-0'::float8 - '0.5'::float8) AS e;
--|[a int8, b int8, c int4, d date, e float8]
--|-1|1|7674|2021-01-06|-0.5

SELECT ('45'::float8 - 'NaN'::float4) AS a,
       ('12'::int4 - '9'::int8) AS b,
       ('1'::int4 - '1'::int4) AS c,
       ('-1'::int4 - '32767'::int2) AS d,
       ('36 hours'::interval - '1 day'::interval) AS e;
--|[a float8, b int8, c int4, d int4, e interval]
--|NaN|3|0|-32768|-1 days +36:00:00

SELECT (NULL::interval - '-infinity'::interval) AS a,
       ('[1, "a" ,[2], null]'::jsonb - '{5}'::text[]) AS b,
       ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb - '{}'::text[]) AS c,
       (NULL::jsonb - '{b,-1,c}'::text[]) AS d,
       (- ('-2.50'::numeric)) AS e;
--|[a interval, b jsonb, c jsonb, d jsonb, e numeric]
--|NULL|[1, "a", [2], null]|{"a": 2.50, "b": [1, null, {"c": null}], "abc": "x\ny"}|NULL|2.50

SELECT (- ('0'::numeric)) AS a,
       ('1.05'::numeric - '0.00'::numeric) AS b,
       (- ('-2.5'::float4)) AS c,
       ('1.5'::float4 - NULL::float8) AS d,
       ('0'::float4 - NULL::float4) AS e;
--|[a numeric, b numeric, c float4, d float8, e float4]
--|0|1.05|2.5|NULL|NULL

SELECT ('3e38'::float4 - '3e38'::float4) AS a,
       (- ('32767'::int2)) AS b,
       ('-1'::int2 - '-1'::int8) AS c,
       ('-32768'::int2 - '9'::int8) AS d,
       ('0'::int2 - '-20'::int8) AS e;
--|[a float4, b int2, c int8, d int8, e int8]
--|0|-32767|0|-32777|20

SELECT ('32767'::int2 - '9223372036854775807'::int8) AS a,
       ('7'::int2 - '4000000000'::int8) AS b,
       ('1'::int2 - '-3'::int4) AS c,
       ('1'::int2 - '1'::int4) AS d,
       ('-1'::int2 - '-32768'::int2) AS e;
--|[a int8, b int8, c int4, d int4, e int2]
--|-9223372036854743040|-3999999993|4|0|32767

SELECT ('1969-07-20 20:17:40.123456'::timestamptz - '45 days'::interval) AS a,
       ('2024-01-31 23:59:59.5'::timestamptz - '0'::interval) AS b,
       ('infinity'::timestamptz - '-00:00:01.5'::interval) AS c,
       ('2024-03-10 02:30'::timestamptz - '-infinity'::timestamptz) AS d,
       ('2024-03-10 02:30'::timestamptz - '0100-06-01 12:00 BC'::timestamptz) AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d interval, e interval]
--|1969-06-05 20:17:40.123456-04|2024-01-31 23:59:59.5-05|infinity|infinity|775327 days 14:33:58

SELECT ('2024-01-31 23:59:59.5'::timestamp - '45 days'::interval) AS a,
       ('2024-01-31 23:59:59.5'::timestamp - 'infinity'::interval) AS b,
       ('2024-03-10 02:30'::timestamp - '15 min'::interval) AS c,
       ('2024-01-31 23:59:59.5'::timestamp - '2024-03-10 02:30'::timestamp) AS d,
       ('2024-11-03 01:30'::timestamp - '1969-07-20 20:17:40.123456'::timestamp) AS e;
--|[a timestamp, b timestamp, c timestamp, d interval, e interval]
--|2023-12-17 23:59:59.5|-infinity|2024-03-10 02:15:00|-38 days -02:30:00.5|20194 days 05:12:19.876544

SELECT (' 3.0'::jsonb - '0'::int4);
--|error 22023

SELECT ('0044-03-15 BC'::date - '-infinity'::date);
--|error 22008

SELECT ('"a"'::jsonb - '-3'::int4);
--|error 22023

SELECT ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::json -> '2147483647'::int4) AS a,
       (NULL::json -> '3'::int4) AS b,
       ('"a"'::json -> 'héllo wörld'::text) AS c,
       ('[1, "a" ,[2], null]'::json -> ' a,b,,c '::text) AS d,
       (' 3.0'::jsonb -> '-3'::int4) AS e;
--|[a json, b json, c json, d json, e jsonb]
--|NULL|NULL|NULL|NULL|NULL

SELECT ('[1, "a" ,[2], null]'::jsonb -> '3'::int4) AS a,
       ('null'::jsonb -> '12'::int4) AS b,
       (' 3.0'::jsonb -> 'b'::text) AS c,
       ('{}'::jsonb -> ' a,b,,c '::text) AS d,
       (NULL::jsonb -> '%b_'::text) AS e;
--|[a jsonb, b jsonb, c jsonb, d jsonb, e jsonb]
--|null|NULL|NULL|NULL|NULL

SELECT ('[1, "a" ,[2], null]'::json ->> '-1'::int4) AS a,
       ('[]'::json ->> '-1'::int4) AS b,
       (' 3.0'::json ->> ','::text) AS c,
       (' 3.0'::jsonb ->> '2024'::int4) AS d,
       ('"a"'::jsonb ->> '%b_'::text) AS e;
--|[a text, b text, c text, d text, e text]
--|NULL|NULL|NULL|NULL|NULL

SELECT ('[1, "a" ,[2], null]'::jsonb ->> 'b'::text) AS a,
       ('[]'::jsonb ->> 'abc'::text) AS b,
       ('null'::jsonb ->> NULL::text) AS c,
       ('true'::jsonb ->> 'a'::text) AS d,
       ('{}'::jsonb ->> 'abc'::text) AS e;
--|[a text, b text, c text, d text, e text]
--|NULL|NULL|NULL|NULL|NULL

SELECT ('-9223372036854775808'::int8 / '9'::int8) AS a,
       ('0'::int8 / '1'::int8) AS b,
       ('1'::int8 / '-9223372036854775808'::int8) AS c,
       ('4000000000'::int8 / '1'::int2) AS d,
       ('2'::int4 / '32767'::int2) AS e;
--|[a int8, b int8, c int8, d int8, e int4]
--|-1024819115206086200|0|0|4000000000|0

SELECT ('0'::interval / '1e308'::float8) AS a,
       (NULL::interval / '30'::float8) AS b,
       ('3e38'::float4 / '-3.5'::float8) AS c,
       ('-1'::int2 / '-20'::int8) AS d,
       ('-32768'::int2 / '32767'::int2) AS e;
--|[a interval, b interval, c float8, d int8, e int2]
--|00:00:00|NULL|-8.571428587136446e+37|0|-1

SELECT ('-0'::float8 / '0'::float4);
--|error 22012

SELECT ('-1 year -2 mons 3 days 04:05:06.7'::interval / '-0'::float8);
--|error 22012

SELECT ('9223372036854775807'::int8 / '0'::int2);
--|error 22012

SELECT ('-20'::int8 < '-9223372036854775808'::int8) AS a,
       ('abc'::bytea < '\x00ff41'::bytea) AS b,
       ('-2147483648'::int4 < '9223372036854775807'::int8) AS c,
       ('12'::int4 < '9223372036854775807'::int8) AS d,
       ('0'::int4 < '2024'::int4) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|t|t|t

SELECT ('2024'::int4 < '-1'::int4) AS a,
       ('"a"'::jsonb < '{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb) AS b,
       ('true'::jsonb < '{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb) AS c,
       ('NaN'::numeric < 'Infinity'::numeric) AS d,
       ('2024-11-03 01:30'::timestamptz < '2024-01-31 23:59:59.5'::timestamptz) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|t|f|f

SELECT ('-9223372036854775808'::int8 << '-2147483648'::int4) AS a,
       ('0'::int8 << '12'::int4) AS b,
       ('-2147483648'::int4 << '12'::int4) AS c,
       ('-2147483648'::int4 << '5'::int4) AS d,
       ('65'::int4 << '-2147483648'::int4) AS e;
--|[a int8, b int8, c int4, d int4, e int4]
--|-9223372036854775808|0|0|0|65

SELECT ('65'::int4 << '-3'::int4) AS a,
       ('65'::int4 << '65'::int4) AS b,
       ('1'::int2 << NULL::int4) AS c,
       ('32767'::int2 << '2147483647'::int4) AS d,
       ('7'::int2 << '-1'::int4) AS e;
--|[a int4, b int4, c int2, d int2, e int2]
--|536870912|130|NULL|0|0

SELECT ('a'::"char" <= 'a'::"char") AS a,
       ('{{1,2},{3,4}}'::int4[] <= '[0:1]={5,2}'::int4[]) AS b,
       ('0'::int8 <= '-32768'::int2) AS c,
       ('t'::bool <= 'f'::bool) AS d,
       ('0001-01-01'::date <= '2021-01-03'::date) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|t|f|f|t

SELECT ('1999-12-31'::date <= '1999-12-31'::date) AS a,
       ('1 day'::interval <= '15 min'::interval) AS b,
       ('1'::numeric <= '-1'::numeric) AS c,
       ('24:00'::time <= '12:34:56.789'::time) AS d,
       ('2024-03-10 02:30'::timestamptz <= '2024-03-10 02:30'::timestamp) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|f|f|f|t

SELECT ('-1'::int8 <> '-9223372036854775808'::int8) AS a,
       ('0'::float8 <> 'Infinity'::float4) AS b,
       ('10'::numeric <> '1'::numeric) AS c,
       ('NaN'::float4 <> '3e38'::float4) AS d,
       ('a'::text <> '%b_'::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|t|t|t|t

SELECT ('1969-07-20 20:17:40.123456'::timestamptz <> NULL::date) AS a,
       ('2024-11-03 01:30'::timestamptz <> '1969-07-20 20:17:40.123456'::timestamp) AS b,
       ('0100-06-01 12:00 BC'::timestamp <> '2021-01-03'::date) AS c,
       ('2024-11-03 01:30'::timestamp <> '2021-01-03'::date) AS d,
       ('2024-01-31 23:59:59.5'::timestamp <> '2024-03-10 02:30'::timestamptz) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|NULL|t|t|t|t

SELECT ('{2}'::int4[] <@ '{2}'::int4[]) AS a,
       ('{2}'::int4[] <@ '{{1,2},{3,4}}'::int4[]) AS b,
       ('{}'::int4[] <@ '{}'::int4[]) AS c,
       (' 3.0'::jsonb <@ ' 3.0'::jsonb) AS d,
       (' 3.0'::jsonb <@ '"a"'::jsonb) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|t|t|t|f

SELECT ('[]'::jsonb <@ NULL::jsonb) AS a,
       ('null'::jsonb <@ '[1, "a" ,[2], null]'::jsonb) AS b,
       ('true'::jsonb <@ '"a"'::jsonb) AS c,
       ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb <@ '{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb) AS d,
       ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb <@ '{}'::jsonb) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|NULL|t|f|t|f

SELECT ('1'::int8 = '32767'::int2) AS a,
       (NULL::int8 = '-1'::int2) AS b,
       ('1999-12-31'::date = 'infinity'::date) AS c,
       ('2024-02-29'::date = '2024-03-10 02:30'::timestamp) AS d,
       ('1e-300'::float8 = '30'::float8) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|NULL|f|f|f

SELECT ('2'::int4 = '1'::int2) AS a,
       ('-1'::int2 = '-1'::int8) AS b,
       ('0100-06-01 12:00 BC'::timestamptz = '1999-12-31'::date) AS c,
       ('2024-03-10 02:30'::timestamptz = 'infinity'::timestamptz) AS d,
       ('2024-11-03 01:30'::timestamptz = '1969-07-20 20:17:40.123456'::timestamp) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|f|f|f

SELECT ('-2147483648'::int4 > '9223372036854775807'::int8) AS a,
       ('2147483647'::int4 > '1'::int8) AS b,
       ('[1, "a" ,[2], null]'::jsonb > 'null'::jsonb) AS c,
       ('a'::name > 'abc'::name) AS d,
       ('0'::oid > '23'::oid) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|t|f|f

SELECT ('4294967295'::oid > '4294967295'::oid) AS a,
       ('0'::float4 > '123456.7'::float4) AS b,
       ('Infinity'::float4 > '1.5'::float4) AS c,
       ('Ab1 x'::text > 'abc'::name) AS d,
       ('-infinity'::timestamptz > '-infinity'::timestamptz) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|t|f|f

SELECT ('[0:1]={5,2}'::int4[] >= '[0:1]={5,2}'::int4[]) AS a,
       ('{1,NULL,1}'::int4[] >= '{2}'::int4[]) AS b,
       ('9223372036854775807'::int8 >= '1'::int2) AS c,
       ('a'::bpchar >= 'a  '::bpchar) AS d,
       ('1'::float8 >= '-3.5'::float8) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|f|t|t|t

SELECT ('2147483647'::int4 >= '9223372036854775807'::int8) AS a,
       ('[1, "a" ,[2], null]'::jsonb >= '{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb) AS b,
       ('latin1'::name >= 'a'::name) AS c,
       (','::text >= 'abc'::text) AS d,
       ('-infinity'::timestamp >= '1969-07-20 20:17:40.123456'::timestamp) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|t|f|f

SELECT ('1'::int8 >> '5'::int4) AS a,
       ('4000000000'::int8 >> '3'::int4) AS b,
       ('4000000000'::int8 >> '5'::int4) AS c,
       ('-2147483648'::int4 >> '65'::int4) AS d,
       ('-3'::int4 >> '2'::int4) AS e;
--|[a int8, b int8, c int8, d int4, e int4]
--|0|500000000|125000000|-1073741824|-1

SELECT ('2024'::int4 >> '0'::int4) AS a,
       ('2147483647'::int4 >> '5'::int4) AS b,
       ('0'::int2 >> '5'::int4) AS c,
       ('32767'::int2 >> '-1'::int4) AS d,
       ('7'::int2 >> '1'::int4) AS e;
--|[a int4, b int4, c int2, d int2, e int2]
--|2024|67108863|0|0|3

SELECT (' 3.0'::jsonb ? ','::text) AS a,
       (' 3.0'::jsonb ? 'abc'::text) AS b,
       ('"a"'::jsonb ? 'héllo wörld'::text) AS c,
       ('[1, "a" ,[2], null]'::jsonb ? 'a'::text) AS d,
       ('[]'::jsonb ? ','::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|f|t|f

SELECT ('true'::jsonb ? ' a,b,,c '::text) AS a,
       ('true'::jsonb ? 'Ab1 x'::text) AS b,
       ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb ? 'Ab1 x'::text) AS c,
       ('{}'::jsonb ? 'a'::text) AS d,
       (NULL::jsonb ? ','::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|f|f|NULL

SELECT (' 3.0'::jsonb ?& '{0}'::text[]) AS a,
       (' 3.0'::jsonb ?& '{{a,b},{c,d}}'::text[]) AS b,
       ('[1, "a" ,[2], null]'::jsonb ?& '{b,-1,c}'::text[]) AS c,
       ('[1, "a" ,[2], null]'::jsonb ?& '{}'::text[]) AS d,
       ('[]'::jsonb ?& '{a}'::text[]) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|f|t|f

SELECT ('null'::jsonb ?& '{0}'::text[]) AS a,
       ('null'::jsonb ?& '{{a,b},{c,d}}'::text[]) AS b,
       ('{}'::jsonb ?& '{a}'::text[]) AS c,
       ('{}'::jsonb ?& '{b,2}'::text[]) AS d,
       ('{}'::jsonb ?& '{{a,b},{c,d}}'::text[]) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|f|f|f

SELECT (' 3.0'::jsonb ?| '{a,NULL}'::text[]) AS a,
       ('[1, "a" ,[2], null]'::jsonb ?| '{a,NULL}'::text[]) AS b,
       ('[]'::jsonb ?| '{b,2}'::text[]) AS c,
       ('null'::jsonb ?| '{a,NULL}'::text[]) AS d,
       ('null'::jsonb ?| '{b,2}'::text[]) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|f|f|f

SELECT ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb ?| '{0}'::text[]) AS a,
       ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb ?| '{a,NULL}'::text[]) AS b,
       ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb ?| '{b,-1,c}'::text[]) AS c,
       ('{}'::jsonb ?| '{a,NULL}'::text[]) AS d,
       ('{}'::jsonb ?| '{b,2}'::text[]) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|t|f|f

SELECT (@ ('1e-300'::float8)) AS a,
       (@ ('1e308'::float8)) AS b,
       (@ ('90'::float8)) AS c,
       (@ ('-2.50'::numeric)) AS d,
       (@ ('1.05'::numeric)) AS e;
--|[a float8, b float8, c float8, d numeric, e numeric]
--|1e-300|1e+308|90|2.50|1.05

SELECT (@ ('12345.678'::numeric)) AS a,
       (@ ('NaN'::numeric)) AS b,
       (@ ('0'::float4)) AS c,
       (@ ('1.5'::float4)) AS d,
       (@ (NULL::float4)) AS e;
--|[a numeric, b numeric, c float4, d float4, e float4]
--|12345.678|NaN|0|1.5|NULL

SELECT (@ ('-32768'::int2));
--|error 22003

SELECT (@ ('-9223372036854775808'::int8));
--|error 22003

SELECT ('{{1,2},{3,4}}'::int4[] @> '{1,2,3}'::int4[]) AS a,
       ('{}'::int4[] @> '{2}'::int4[]) AS b,
       ('{}'::int4[] @> '{}'::int4[]) AS c,
       (NULL::int4[] @> '{{1,2},{3,4}}'::int4[]) AS d,
       ('"a"'::jsonb @> '[1, "a" ,[2], null]'::jsonb) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|f|t|NULL|f

SELECT ('"a"'::jsonb @> '{}'::jsonb) AS a,
       ('[1, "a" ,[2], null]'::jsonb @> ' 3.0'::jsonb) AS b,
       ('[1, "a" ,[2], null]'::jsonb @> 'null'::jsonb) AS c,
       ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb @> '[1, "a" ,[2], null]'::jsonb) AS d,
       ('{}'::jsonb @> '"a"'::jsonb) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|t|f|f

SELECT (' 3.0'::jsonb @? '$'::jsonpath) AS a,
       ('[1, "a" ,[2], null]'::jsonb @? '$'::jsonpath) AS b,
       ('[1, "a" ,[2], null]'::jsonb @? 'strict $.z'::jsonpath) AS c,
       ('[]'::jsonb @? '$.a'::jsonpath) AS d,
       ('[]'::jsonb @? '$[*] ? (@ > 0)'::jsonpath) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|t|NULL|f|f

SELECT ('[]'::jsonb @? 'strict $.b[2].c'::jsonpath) AS a,
       ('null'::jsonb @? '$.a > 1'::jsonpath) AS b,
       ('null'::jsonb @? '$[*] ? (@ > 0)'::jsonpath) AS c,
       ('{}'::jsonb @? '$[*] ? (@ > 0)'::jsonpath) AS d,
       (NULL::jsonb @? '$.b[*]'::jsonpath) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|NULL|t|f|f|NULL

SELECT (' 3.0'::jsonb @@ '$.size()'::jsonpath) AS a,
       ('"a"'::jsonb @@ '$.b[*]'::jsonpath) AS b,
       ('[1, "a" ,[2], null]'::jsonb @@ '$.a'::jsonpath) AS c,
       ('[]'::jsonb @@ '$'::jsonpath) AS d,
       ('[]'::jsonb @@ '$.a > 1'::jsonpath) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|NULL|NULL|NULL|NULL|f

SELECT ('[]'::jsonb @@ '$.b[*]'::jsonpath) AS a,
       ('null'::jsonb @@ '$.**'::jsonpath) AS b,
       ('null'::jsonb @@ '$.size()'::jsonpath) AS c,
       ('{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb @@ '$.b[*]'::jsonpath) AS d,
       ('{}'::jsonb @@ NULL::jsonpath) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|NULL|NULL|NULL|NULL|NULL

SELECT ('-Infinity'::float8 ^ '1'::float8) AS a,
       ('0'::float8 ^ '30'::float8) AS b,
       ('0.5'::float8 ^ '0.1'::float8) AS c,
       ('123456.789'::float8 ^ '0.5'::float8) AS d,
       ('30'::float8 ^ '-0'::float8) AS e;
--|[a float8, b float8, c float8, d float8, e float8]
--|-Infinity|0|0.9330329915368074|351.3641828644462|1

SELECT ('30'::float8 ^ '1'::float8) AS a,
       ('NaN'::float8 ^ '90'::float8) AS b,
       ('0.001'::numeric ^ '2.5'::numeric) AS c,
       ('12345.678'::numeric ^ '-1'::numeric) AS d,
       ('12345.678'::numeric ^ 'Infinity'::numeric) AS e;
--|[a float8, b float8, c numeric, d numeric, e numeric]
--|30|NaN|0.00000003162277660168379|0.00008100000664200054|Infinity

SELECT ('3'::numeric ^ '12345.678'::numeric);
--|error 22003

SELECT ('1e308'::float8 ^ '2.5'::float8);
--|error 22003

SELECT ('1e-300'::float8 ^ '30'::float8);
--|error 22003

SELECT (' a,b,,c '::text ^@ 'a'::text) AS a,
       ('%b_'::text ^@ ' a,b,,c '::text) AS b,
       ('%b_'::text ^@ 'abc'::text) AS c,
       (','::text ^@ ''::text) AS d,
       (','::text ^@ 'héllo wörld'::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|f|t|f

SELECT ('Ab1 x'::text ^@ ','::text) AS a,
       ('Ab1 x'::text ^@ 'a'::text) AS b,
       ('abc'::text ^@ ','::text) AS c,
       ('b'::text ^@ ' a,b,,c '::text) AS d,
       (NULL::text ^@ 'a'::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|f|f|NULL

SELECT ('-9223372036854775808'::int8 | '0'::int8) AS a,
       ('0'::int8 | '-1'::int8) AS b,
       ('9'::int8 | '-1'::int8) AS c,
       ('-3'::int4 | '-2147483648'::int4) AS d,
       ('0'::int4 | NULL::int4) AS e;
--|[a int8, b int8, c int8, d int4, e int4]
--|-9223372036854775808|-1|-1|-3|NULL

SELECT ('2024'::int4 | '-1'::int4) AS a,
       ('-1'::int2 | '-32768'::int2) AS b,
       ('0'::int2 | '-1'::int2) AS c,
       ('1'::int2 | '-32768'::int2) AS d,
       ('32767'::int2 | '-1'::int2) AS e;
--|[a int4, b int2, c int2, d int2, e int2]
--|-1|-1|-1|-32767|-1

SELECT (|/ ('-0'::float8)) AS a,
       (|/ ('0.1'::float8)) AS b,
       (|/ ('0.5'::float8)) AS c,
       (|/ ('1'::float8)) AS d,
       (|/ ('123456.789'::float8)) AS e;
--|[a float8, b float8, c float8, d float8, e float8]
--|-0|0.31622776601683794|0.7071067811865476|1|351.3641828644462

SELECT (|/ ('1e-300'::float8)) AS a,
       (|/ ('1e308'::float8)) AS b,
       (|/ ('30'::float8)) AS c,
       (|/ ('45'::float8)) AS d,
       (|/ ('NaN'::float8)) AS e;
--|[a float8, b float8, c float8, d float8, e float8]
--|1e-150|1e+154|5.477225575051661|6.708203932499369|NaN

SELECT (|/ ('-1'::float8));
--|error 2201F

SELECT ('12'::int4 || '{1,2,3}'::int4[]) AS a,
       ('{1,NULL,1}'::int4[] || '3'::int4) AS b,
       ('-2147483648'::int4 || 'abc'::text) AS c,
       ('-3'::int4 || 'héllo wörld'::text) AS d,
       ('0'::int4 || 'a'::text) AS e;
--|[a _int4, b _int4, c text, d text, e text]
--|{12,1,2,3}|{1,NULL,1,3}|-2147483648abc|-3héllo wörld|0a

SELECT ('abc'::bytea || 'b'::bytea) AS a,
       (' 3.0'::jsonb || '{"a": 1, "b":[1, null, {"c":null}], "abc":"x\ny", "a":2.50}'::jsonb) AS b,
       (''::text || '12'::int4) AS c,
       ('b'::text || '3'::int4) AS d,
       ('%b_'::text || 'abc'::text) AS e;
--|[a bytea, b jsonb, c text, d text, e text]
--|\x61626362|[3.0, {"a": 2.50, "b": [1, null, {"c": null}], "abc": "x\ny"}]|12|b3|%b_abc

SELECT ('3'::int4 || '{{1,2},{3,4}}'::int4[]);
--|error 22000

SELECT ('{1,NULL,1}'::int4[] || '{{1,2},{3,4}}'::int4[]);
--|error 2202E

SELECT ('0'::int4 || '{{1,2},{3,4}}'::int4[]);
--|error 22000

SELECT (||/ ('-1'::float8)) AS a,
       (||/ ('-Infinity'::float8)) AS b,
       (||/ ('0'::float8)) AS c,
       (||/ ('0.5'::float8)) AS d,
       (||/ ('1'::float8)) AS e;
--|[a float8, b float8, c float8, d float8, e float8]
--|-1|-Infinity|0|0.7937005259840998|1

SELECT (||/ ('1e-300'::float8)) AS a,
       (||/ ('30'::float8)) AS b,
       (||/ ('90'::float8)) AS c,
       (||/ ('Infinity'::float8)) AS d;
--|[a float8, b float8, c float8, d float8]
--|1e-100|3.107232505953859|4.481404746557165|Infinity

SELECT (~ ('-20'::int8)) AS a,
       ('a  '::bpchar ~ ''::text) AS b,
       ('abc'::bpchar ~ 'b'::text) AS c,
       (~ ('65'::int4)) AS d,
       ('a'::name ~ ' a,b,,c '::text) AS e;
--|[a int8, b bool, c bool, d int4, e bool]
--|19|t|t|-66|f

SELECT ('a'::name ~ 'b'::text) AS a,
       ('abc'::name ~ ','::text) AS b,
       ('latin1'::name ~ ''::text) AS c,
       ('a'::text ~ ''::text) AS d,
       ('a'::text ~ 'Ab1 x'::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|t|t|f

SELECT (''::bpchar ~* ''::text) AS a,
       ('a  '::bpchar ~* ' a,b,,c '::text) AS b,
       ('a'::bpchar ~* ''::text) AS c,
       ('abc'::bpchar ~* 'abc'::text) AS d,
       ('abc'::bpchar ~* 'héllo wörld'::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|f|t|t|f

SELECT ('UTF8'::name ~* 'Ab1 x'::text) AS a,
       ('abc'::name ~* 'a'::text) AS b,
       (''::text ~* NULL::text) AS c,
       (','::text ~* NULL::text) AS d,
       ('b'::text ~* ''::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|NULL|NULL|t

SELECT (''::bytea ~~ 'abc'::bytea) AS a,
       ('\x00ff41'::bytea ~~ 'abc'::bytea) AS b,
       ('a  '::bpchar ~~ NULL::text) AS c,
       ('a'::bpchar ~~ 'Ab1 x'::text) AS d,
       ('abc'::bpchar ~~ ' a,b,,c '::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|NULL|f|f

SELECT ('abc'::name ~~ 'Ab1 x'::text) AS a,
       (NULL::name ~~ 'abc'::text) AS b,
       ('%b_'::text ~~ 'héllo wörld'::text) AS c,
       ('%b_'::text ~~ NULL::text) AS d,
       ('b'::text ~~ 'Ab1 x'::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|NULL|f|NULL|f

SELECT ('a  '::bpchar ~~* 'héllo wörld'::text) AS a,
       ('abc'::bpchar ~~* '%b_'::text) AS b,
       ('UTF8'::name ~~* ','::text) AS c,
       ('UTF8'::name ~~* 'abc'::text) AS d,
       ('a'::name ~~* 'abc'::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|f|f|f

SELECT ('latin1'::name ~~* ''::text) AS a,
       (NULL::name ~~* ''::text) AS b,
       (' a,b,,c '::text ~~* 'Ab1 x'::text) AS c,
       ('a'::text ~~* ','::text) AS d,
       ('héllo wörld'::text ~~* 'a'::text) AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|NULL|f|f|f

SELECT ARRAY['a'::char(3)] = ARRAY['a'::char(1)] AS a, ARRAY[ROW('a'::char(3), 1)] < ARRAY[ROW('a'::char(1), 2)] AS b;
--|[a bool, b bool]
--|t|t
