SELECT to_char('0.5'::numeric,'999') AS a,
       to_char('485'::numeric,'999') AS b,
       to_char('1234567.891'::numeric,'999') AS c,
       to_char('NaN'::numeric,'999') AS d,
       to_char('0'::numeric,'9999.99') AS e;
--|[a text, b text, c text, d text, e text]
--|   1| 485| ###| NaN|     .00

SELECT to_char('-0.004'::numeric,'9999.99') AS a,
       to_char('-12.345'::numeric,'9999.99') AS b,
       to_char('485'::numeric,'9999.99') AS c,
       to_char('0.5'::numeric,'FM9999.99') AS d,
       to_char('-0.004'::numeric,'FM9999.99') AS e;
--|[a text, b text, c text, d text, e text]
--|     .00|  -12.35|  485.00|.5|0.

SELECT to_char('-12.345'::numeric,'FM9999.99') AS a,
       to_char('485'::numeric,'FM9999.99') AS b,
       to_char('NaN'::numeric,'FM9999.99') AS c,
       to_char('0.5'::numeric,'0999.90') AS d,
       to_char('-12.345'::numeric,'0999.90') AS e;
--|[a text, b text, c text, d text, e text]
--|-12.35|485.|NaN| 0000.50|-0012.35

SELECT to_char('1234567.891'::numeric,'0999.90') AS a,
       to_char('NaN'::numeric,'0999.90') AS b,
       to_char('0.5'::numeric,'FM0999.90') AS c,
       to_char('485'::numeric,'FM0999.90') AS d,
       to_char('1234567.891'::numeric,'FM0999.90') AS e;
--|[a text, b text, c text, d text, e text]
--| ####.##| 0NaN|0000.50|0485.00|####.##

SELECT to_char('NaN'::numeric,'FM0999.90') AS a,
       to_char('0'::numeric,'FM990.0%') AS b,
       to_char('485'::numeric,'FM990.0%') AS c,
       to_char('0'::numeric,'9,999,999.00') AS d,
       to_char('-0.004'::numeric,'9,999,999.00') AS e;
--|[a text, b text, c text, d text, e text]
--|0NaN|0.0%|485.0%|          .00|          .00

SELECT to_char('0'::numeric,'FM9G999D99') AS a,
       to_char('9.999'::numeric,'FM9G999D99') AS b,
       to_char('0'::numeric,'S999') AS c,
       to_char('0.5'::numeric,'S999') AS d,
       to_char('-0.004'::numeric,'S999') AS e;
--|[a text, b text, c text, d text, e text]
--|0.|10.|  +0|  +1|  +0

SELECT to_char('-12.345'::numeric,'S999') AS a,
       to_char('485'::numeric,'S999') AS b,
       to_char('1234567.891'::numeric,'S999') AS c,
       to_char('9.999'::numeric,'S999') AS d,
       to_char('0.5'::numeric,'999S') AS e;
--|[a text, b text, c text, d text, e text]
--| -12|+485|+###| +10|  1+

SELECT to_char('-12.345'::numeric,'999S') AS a,
       to_char('1234567.891'::numeric,'999S') AS b,
       to_char('9.999'::numeric,'999S') AS c,
       to_char('0.5'::numeric,'999.9S') AS d,
       to_char('1234567.891'::numeric,'999.9S') AS e;
--|[a text, b text, c text, d text, e text]
--| 12-|###+| 10+|   .5+|###.#+

SELECT to_char('9.999'::numeric,'999.9S') AS a,
       to_char('0.5'::numeric,'S0.9') AS b,
       to_char('-12.345'::numeric,'S0.9') AS c,
       to_char('485'::numeric,'S0.9') AS d,
       to_char('NaN'::numeric,'S0.9') AS e;
--|[a text, b text, c text, d text, e text]
--| 10.0+|+0.5|-#.#|+#.#|+#.#

SELECT to_char('0'::numeric,'FMS999') AS a,
       to_char('NaN'::numeric,'FMS999') AS b,
       to_char('0.5'::numeric,'MI999') AS c,
       to_char('-0.004'::numeric,'MI999') AS d,
       to_char('NaN'::numeric,'MI999') AS e;
--|[a text, b text, c text, d text, e text]
--|+0|+NaN|   1|   0| NaN

SELECT to_char('0.5'::numeric,'999MI') AS a,
       to_char('1234567.891'::numeric,'999MI') AS b,
       to_char('9.999'::numeric,'999MI') AS c,
       to_char('NaN'::numeric,'999MI') AS d,
       to_char('-12.345'::numeric,'FM999MI') AS e;
--|[a text, b text, c text, d text, e text]
--|  1 |### | 10 |NaN |12-

SELECT to_char('485'::numeric,'FM999MI') AS a,
       to_char('1234567.891'::numeric,'FM999MI') AS b,
       to_char('0.5'::numeric,'PL999') AS c,
       to_char('-12.345'::numeric,'PL999') AS d,
       to_char('1234567.891'::numeric,'PL999') AS e;
--|[a text, b text, c text, d text, e text]
--|485|###|+   1|  -12|+ ###

SELECT to_char('-0.004'::numeric,'SG999') AS a,
       to_char('-12.345'::numeric,'SG999') AS b,
       to_char('1234567.891'::numeric,'SG999') AS c,
       to_char('9.999'::numeric,'SG999') AS d,
       to_char('NaN'::numeric,'SG999') AS e;
--|[a text, b text, c text, d text, e text]
--|+  0|- 12|+###|+ 10|+NaN

SELECT to_char('0.5'::numeric,'9SG99') AS a,
       to_char('-12.345'::numeric,'9SG99') AS b,
       to_char('NaN'::numeric,'9SG99') AS c,
       to_char('-0.004'::numeric,'999PR') AS d,
       to_char('-12.345'::numeric,'999PR') AS e;
--|[a text, b text, c text, d text, e text]
--| + 1| -12|N+aN|   0 | <12>

SELECT to_char('485'::numeric,'999PR') AS a,
       to_char('NaN'::numeric,'999PR') AS b,
       to_char('-0.004'::numeric,'FM999.9PR') AS c,
       to_char('-12.345'::numeric,'FM999.9PR') AS d,
       to_char('9.999'::numeric,'FM999.9PR') AS e;
--|[a text, b text, c text, d text, e text]
--| 485 | NaN |0.|<12.3>|10.

SELECT to_char('NaN'::numeric,'FM999.9PR') AS a,
       to_char('-0.004'::numeric,'L999D99') AS b,
       to_char('-12.345'::numeric,'L999D99') AS c,
       to_char('485'::numeric,'L999D99') AS d,
       to_char('9.999'::numeric,'L999D99') AS e;
--|[a text, b text, c text, d text, e text]
--|NaN|     .00|  -12.35|  485.00|   10.00

SELECT to_char('NaN'::numeric,'L999D99') AS a,
       to_char('0'::numeric,'$9,999.99') AS b,
       to_char('-0.004'::numeric,'$9,999.99') AS c,
       to_char('485'::numeric,'$9,999.99') AS d,
       to_char('1234567.891'::numeric,'$9,999.99') AS e;
--|[a text, b text, c text, d text, e text]
--|  NaN|$      .00|$      .00|$   485.00|$ #,###.##

SELECT to_char('9.999'::numeric,'$9,999.99') AS a,
       to_char('NaN'::numeric,'$9,999.99') AS b,
       to_char('-0.004'::numeric,'FMrn') AS c,
       to_char('1234567.891'::numeric,'FMrn') AS d,
       to_char('9.999'::numeric,'FMrn') AS e;
--|[a text, b text, c text, d text, e text]
--|$    10.00|$   NaN|###############|###############|x

SELECT to_char('0'::numeric,'999th') AS a,
       to_char('0.5'::numeric,'999th') AS b,
       to_char('-0.004'::numeric,'999th') AS c,
       to_char('-12.345'::numeric,'999th') AS d,
       to_char('1234567.891'::numeric,'999th') AS e;
--|[a text, b text, c text, d text, e text]
--|   0th|   1st|   0th| -12| ###

SELECT to_char('9.999'::numeric,'999th') AS a,
       to_char('0'::numeric,'FM999TH') AS b,
       to_char('0'::numeric,'99V99') AS c,
       to_char('-0.004'::numeric,'99V99') AS d,
       to_char('1234567.891'::numeric,'9.99EEEE') AS e;
--|[a text, b text, c text, d text, e text]
--|  10th|0TH|    0|    0| 1.23e+06

SELECT to_char('NaN'::numeric,'9.99EEEE') AS a,
       to_char('0'::numeric,'9.9eeee') AS b,
       to_char('-12.345'::numeric,'9.9eeee') AS c,
       to_char('485'::numeric,'9.9eeee') AS d,
       to_char('9.999'::numeric,'9.9eeee') AS e;
--|[a text, b text, c text, d text, e text]
--| #.######| 0.0e+00|-1.2e+01| 4.9e+02| 10.0e+00

SELECT to_char('NaN'::numeric,'9.9eeee') AS a,
       to_char('0.5'::numeric,'.99') AS b,
       to_char('485'::numeric,'.99') AS c,
       to_char('9.999'::numeric,'.99') AS d,
       to_char('0'::numeric,'9.') AS e;
--|[a text, b text, c text, d text, e text]
--| #.#####| .##| .##| .##| 0

SELECT to_char('0.5'::numeric,'9.') AS a,
       to_char('0'::numeric,'FM9.') AS b,
       to_char('0.5'::numeric,'FM9.') AS c,
       to_char('0'::numeric,'FM.999') AS d,
       to_char('0.5'::numeric,'FM.999') AS e;
--|[a text, b text, c text, d text, e text]
--| 1|0|1|.###|.###

SELECT to_char('-12.345'::numeric,'FM.999') AS a,
       to_char('485'::numeric,'FM.999') AS b,
       to_char('1234567.891'::numeric,'FM.999') AS c,
       to_char('NaN'::numeric,'FM.999') AS d,
       to_char('485'::numeric,'"a\"b"999 x') AS e;
--|[a text, b text, c text, d text, e text]
--|-.###|.###|.###|.###|a"b 485 x

SELECT to_char('NaN'::numeric,'"a\"b"999 x') AS a,
       to_char('485'::numeric,'9 9 9') AS b,
       to_char('1234567.891'::numeric,'9 9 9') AS c,
       to_char('0'::numeric,'000') AS d,
       to_char('-0.004'::numeric,'000') AS e;
--|[a text, b text, c text, d text, e text]
--|a"b NaN x| 4 8 5| # # #| 000| 000

SELECT to_char('-12.345'::numeric,'000') AS a,
       to_char('485'::numeric,'000') AS b,
       to_char('1234567.891'::numeric,'000') AS c,
       to_char('9.999'::numeric,'000') AS d,
       to_char('NaN'::numeric,'000') AS e;
--|[a text, b text, c text, d text, e text]
--|-012| 485| ###| 010| NaN

SELECT to_char('485'::numeric,'99.009') AS a,
       to_char('NaN'::numeric,'99.009') AS b,
       to_char('0.5'::numeric,'FM99.009') AS c,
       to_char('-12.345'::numeric,'FM99.009') AS d,
       to_char('1234567.891'::numeric,'FM99.009') AS e;
--|[a text, b text, c text, d text, e text]
--| ##.###| ##.###|.50|-12.345|##.###

SELECT to_char('NaN'::numeric,'FM99.009') AS a,
       to_char('0.5'::numeric,'B999') AS b,
       to_char('-0.004'::numeric,'B999') AS c,
       to_char('0.5'::numeric,'') AS d,
       to_char('-12.345'::numeric,'') AS e;
--|[a text, b text, c text, d text, e text]
--|##.###|   1|   0||

SELECT to_char('485'::numeric,'') AS a,
       to_char('0'::numeric,'FM999999999999999999.99999999999999999') AS b,
       to_char('-0.004'::numeric,'FM999999999999999999.99999999999999999') AS c,
       to_char('1234567.891'::numeric,'FM999999999999999999.99999999999999999') AS d,
       to_char('9.999'::numeric,'FM999999999999999999.99999999999999999') AS e;
--|[a text, b text, c text, d text, e text]
--||0.|-.004|1234567.891|9.999

SELECT to_char('0'::numeric,'FM999,999') AS a,
       to_char('0.5'::numeric,'FM999,999') AS b,
       to_char('1234567.891'::numeric,'FM999,999') AS c,
       to_char('9.999'::numeric,'FM999,999') AS d,
       to_char('NaN'::numeric,'FM999,999') AS e;
--|[a text, b text, c text, d text, e text]
--|0|1|###,###|10|NaN

SELECT to_char('9.999'::numeric,'9.9.9');
--|error 42601

SELECT to_char('485'::float8,'999') AS a,
       to_char('0'::float8,'SG999') AS b,
       to_char('485'::float8,'999PR') AS c,
       to_char('1234567.891'::float8,'999PR') AS d,
       to_char('-12.345'::float8,'$9,999.99') AS e;
--|[a text, b text, c text, d text, e text]
--| 485|+  0| 485 | ### |$   -12.35

SELECT to_char('9.999'::float8,'$9,999.99') AS a,
       to_char('-12.345'::float8,'RN') AS b,
       to_char('0'::float8,'.99') AS c,
       to_char('NaN'::float8,'.99') AS d,
       to_char('485'::float8,'"a\"b"999 x') AS e;
--|[a text, b text, c text, d text, e text]
--|$    10.00|###############| .##| .##|a"b 485 x

SELECT to_char('-0.004'::float8,'9.9.9');
--|error 42601

SELECT to_char('-12.345'::float8,'9.9.9');
--|error 42601

SELECT to_char('0'::int4,'0999.90') AS a,
       to_char('1'::int4,'FM9G999D99') AS b,
       to_char('1'::int4,'MI999') AS c,
       to_char('1'::int4,'SG999') AS d,
       to_char('12345'::int4,'9.') AS e;
--|[a text, b text, c text, d text, e text]
--| 0000.00|1.|   1|+  1| #.

SELECT to_char('0'::int4,'FM.999') AS a,
       to_char('485'::int4,'"a\"b"999 x') AS b,
       to_char('485'::int4,'9 9 9') AS c,
       to_char('0'::int4,'000') AS d,
       to_char('12345'::int4,'FM999999999999999999.99999999999999999') AS e;
--|[a text, b text, c text, d text, e text]
--|.###|a"b 485 x| 4 8 5| 000|12345.

SELECT to_char('1'::int4,'9.9.9');
--|error 42601

SELECT to_char('12345'::int4,'9.9.9');
--|error 42601

SELECT to_number('12,454.8-','99G999D9S') AS a,
       to_number('-12.34','99.99') AS b,
       to_number('$1,234.56','L9,999.99') AS c,
       to_number('$1,234.56','$9,999.99') AS d,
       to_number('<12>','99PR') AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|-12454.8|-12.34|1234.56|1234.56|-12

SELECT to_number('12-','99MI') AS a,
       to_number('1234','99') AS b,
       to_number('12.345','99.9') AS c,
       to_number('  42','9999') AS d,
       to_number('42nd','99th') AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|-12|12|12.3|42|42

SELECT to_number('1,234','9999') AS a,
       to_number('1234','9,999') AS b,
       to_number('12345','999V99') AS c,
       to_number('.5','9.9') AS d,
       to_number('5 4','9 9') AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|123|1234|123.450000000000000000|0.5|54

SELECT to_number('+5','S9') AS a,
       to_number('-5','MI9') AS b,
       to_number('1,234.5','FM999,999.99') AS c,
       to_number('007','000') AS d,
       to_number('12.5','999999D99') AS e;
--|[a numeric, b numeric, c numeric, d numeric, e numeric]
--|5|-5|1234.5|7|12.5

SELECT to_number('abc','999');
--|error 22P02

SELECT to_char(timestamp '0044-03-02 13:00 BC','HH') AS a,
       to_char(time '15:04','HH') AS b,
       to_char(timestamp '0044-03-02 13:00 BC','HH12') AS c,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','HH12') AS d,
       to_char(interval '-14 mons -3 days -00:05:06.7','HH12') AS e;
--|[a text, b text, c text, d text, e text]
--|01|03|01|02|12

SELECT to_char(time '15:04','HH12') AS a,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','HH24') AS b,
       to_char(interval '-14 mons -3 days -00:05:06.7','HH24') AS c,
       to_char(time '15:04','HH24') AS d,
       to_char(timestamptz '2024-12-30 00:07:09.123456','MI') AS e;
--|[a text, b text, c text, d text, e text]
--|03|26|00|15|07

SELECT to_char(timestamp '0044-03-02 13:00 BC','MI') AS a,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','MI') AS b,
       to_char(timestamptz '2024-12-30 00:07:09.123456','SS') AS c,
       to_char(timestamp '0044-03-02 13:00 BC','SS') AS d,
       to_char(interval '-14 mons -3 days -00:05:06.7','SS') AS e;
--|[a text, b text, c text, d text, e text]
--|00|05|09|00|-06

SELECT to_char(timestamptz '2024-12-30 00:07:09.123456','MS') AS a,
       to_char(timestamp '0044-03-02 13:00 BC','MS') AS b,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','MS') AS c,
       to_char(interval '-14 mons -3 days -00:05:06.7','MS') AS d,
       to_char(timestamptz '2024-12-30 00:07:09.123456','US') AS e;
--|[a text, b text, c text, d text, e text]
--|123|000|700|-700|123456

SELECT to_char(interval '-14 mons -3 days -00:05:06.7','US') AS a,
       to_char(time '15:04','US') AS b,
       to_char(timestamp '0044-03-02 13:00 BC','FF1') AS c,
       to_char(interval '-14 mons -3 days -00:05:06.7','FF1') AS d,
       to_char(time '15:04','FF1') AS e;
--|[a text, b text, c text, d text, e text]
--|-700000|000000|0|-7|0

SELECT to_char(interval '1 year 2 mons 3 days 26:05:06.7','FF4') AS a,
       to_char(interval '-14 mons -3 days -00:05:06.7','FF4') AS b,
       to_char(time '15:04','FF4') AS c,
       to_char(timestamptz '2024-12-30 00:07:09.123456','SSSS') AS d,
       to_char(timestamptz '2024-12-30 00:07:09.123456','AM') AS e;
--|[a text, b text, c text, d text, e text]
--|7000|-7000|0000|429|AM

SELECT to_char(interval '1 year 2 mons 3 days 26:05:06.7','AM') AS a,
       to_char(interval '-14 mons -3 days -00:05:06.7','AM') AS b,
       to_char(time '15:04','AM') AS c,
       to_char(timestamptz '2024-12-30 00:07:09.123456','pm') AS d,
       to_char(timestamp '0044-03-02 13:00 BC','pm') AS e;
--|[a text, b text, c text, d text, e text]
--|AM|AM|PM|am|pm

SELECT to_char(interval '1 year 2 mons 3 days 26:05:06.7','pm') AS a,
       to_char(timestamp '0044-03-02 13:00 BC','a.m.') AS b,
       to_char(time '15:04','a.m.') AS c,
       to_char(timestamptz '2024-12-30 00:07:09.123456','Y,YYY') AS d,
       to_char(timestamp '0044-03-02 13:00 BC','Y,YYY') AS e;
--|[a text, b text, c text, d text, e text]
--|am|p.m.|p.m.|2,024|0,044

SELECT to_char(time '15:04','Y,YYY') AS a,
       to_char(timestamptz '2024-12-30 00:07:09.123456','YYYY') AS b,
       to_char(timestamp '0044-03-02 13:00 BC','YYYY') AS c,
       to_char(time '15:04','YYYY') AS d,
       to_char(timestamptz '2024-12-30 00:07:09.123456','YYY') AS e;
--|[a text, b text, c text, d text, e text]
--|0,000|2024|0044|0000|024

SELECT to_char(interval '1 year 2 mons 3 days 26:05:06.7','YYY') AS a,
       to_char(time '15:04','YYY') AS b,
       to_char(timestamp '0044-03-02 13:00 BC','YY') AS c,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','YY') AS d,
       to_char(interval '-14 mons -3 days -00:05:06.7','YY') AS e;
--|[a text, b text, c text, d text, e text]
--|001|000|44|01|-01

SELECT to_char(timestamptz '2024-12-30 00:07:09.123456','Y') AS a,
       to_char(timestamp '0044-03-02 13:00 BC','Y') AS b,
       to_char(interval '-14 mons -3 days -00:05:06.7','Y') AS c,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','IYYY') AS d,
       to_char(timestamptz '2024-12-30 00:07:09.123456','IYY') AS e;
--|[a text, b text, c text, d text, e text]
--|4|4|-1|0001|025

SELECT to_char(timestamp '0044-03-02 13:00 BC','IYY') AS a,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','IYY') AS b,
       to_char(timestamptz '2024-12-30 00:07:09.123456','IY') AS c,
       to_char(timestamp '0044-03-02 13:00 BC','I') AS d,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','I') AS e;
--|[a text, b text, c text, d text, e text]
--|044|001|25|4|1

SELECT to_char(timestamptz '2024-12-30 00:07:09.123456','BC') AS a,
       to_char(timestamptz '2024-12-30 00:07:09.123456','ad') AS b,
       to_char(timestamp '0044-03-02 13:00 BC','ad') AS c,
       to_char(timestamptz '2024-12-30 00:07:09.123456','B.C.') AS d,
       to_char(timestamptz '2024-12-30 00:07:09.123456','MONTH') AS e;
--|[a text, b text, c text, d text, e text]
--|AD|ad|bc|A.D.|DECEMBER 

SELECT to_char(timestamp '0044-03-02 13:00 BC','MONTH') AS a,
       to_char(timestamp '0044-03-02 13:00 BC','Month') AS b,
       to_char(timestamptz '2024-12-30 00:07:09.123456','MON') AS c,
       to_char(timestamp '0044-03-02 13:00 BC','MON') AS d,
       to_char(timestamp '0044-03-02 13:00 BC','mon') AS e;
--|[a text, b text, c text, d text, e text]
--|MARCH    |March    |DEC|MAR|mar

SELECT to_char(timestamptz '2024-12-30 00:07:09.123456','MM') AS a,
       to_char(timestamp '0044-03-02 13:00 BC','MM') AS b,
       to_char(interval '-14 mons -3 days -00:05:06.7','MM') AS c,
       to_char(timestamptz '2024-12-30 00:07:09.123456','DAY') AS d,
       to_char(timestamp '0044-03-02 13:00 BC','DAY') AS e;
--|[a text, b text, c text, d text, e text]
--|12|03|-02|MONDAY   |SATURDAY 

SELECT to_char(timestamptz '2024-12-30 00:07:09.123456','Day') AS a,
       to_char(timestamptz '2024-12-30 00:07:09.123456','day') AS b,
       to_char(timestamptz '2024-12-30 00:07:09.123456','Dy') AS c,
       to_char(timestamp '0044-03-02 13:00 BC','Dy') AS d,
       to_char(timestamptz '2024-12-30 00:07:09.123456','DDD') AS e;
--|[a text, b text, c text, d text, e text]
--|Monday   |monday   |Mon|Sat|365

SELECT to_char(interval '1 year 2 mons 3 days 26:05:06.7','DDD') AS a,
       to_char(interval '-14 mons -3 days -00:05:06.7','IDDD') AS b,
       to_char(timestamptz '2024-12-30 00:07:09.123456','DD') AS c,
       to_char(timestamp '0044-03-02 13:00 BC','DD') AS d,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','DD') AS e;
--|[a text, b text, c text, d text, e text]
--|423|273|30|02|03

SELECT to_char(interval '-14 mons -3 days -00:05:06.7','DD') AS a,
       to_char(time '15:04','DD') AS b,
       to_char(timestamptz '2024-12-30 00:07:09.123456','D') AS c,
       to_char(timestamp '0044-03-02 13:00 BC','D') AS d,
       to_char(timestamptz '2024-12-30 00:07:09.123456','ID') AS e;
--|[a text, b text, c text, d text, e text]
--|-3|00|2|7|1

SELECT to_char(timestamptz '2024-12-30 00:07:09.123456','W') AS a,
       to_char(timestamp '0044-03-02 13:00 BC','W') AS b,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','W') AS c,
       to_char(interval '-14 mons -3 days -00:05:06.7','W') AS d,
       to_char(timestamptz '2024-12-30 00:07:09.123456','WW') AS e;
--|[a text, b text, c text, d text, e text]
--|5|1|1|1|53

SELECT to_char(interval '1 year 2 mons 3 days 26:05:06.7','WW') AS a,
       to_char(interval '-14 mons -3 days -00:05:06.7','WW') AS b,
       to_char(timestamptz '2024-12-30 00:07:09.123456','IW') AS c,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','IW') AS d,
       to_char(interval '-14 mons -3 days -00:05:06.7','IW') AS e;
--|[a text, b text, c text, d text, e text]
--|61|-59|01|05|39

SELECT to_char(interval '1 year 2 mons 3 days 26:05:06.7','CC') AS a,
       to_char(interval '-14 mons -3 days -00:05:06.7','CC') AS b,
       to_char(time '15:04','CC') AS c,
       to_char(interval '-14 mons -3 days -00:05:06.7','J') AS d,
       to_char(time '15:04','J') AS e;
--|[a text, b text, c text, d text, e text]
--|00|00|00|1720599|1721028

SELECT to_char(timestamp '0044-03-02 13:00 BC','Q') AS a,
       to_char(interval '-14 mons -3 days -00:05:06.7','Q') AS b,
       to_char(time '15:04','Q') AS c,
       to_char(timestamptz '2024-12-30 00:07:09.123456','RM') AS d,
       to_char(timestamp '0044-03-02 13:00 BC','RM') AS e;
--|[a text, b text, c text, d text, e text]
--|1|0||XII |III 

SELECT to_char(time '15:04','RM') AS a,
       to_char(timestamptz '2024-12-30 00:07:09.123456','rm') AS b,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','rm') AS c,
       to_char(time '15:04','rm') AS d,
       to_char(timestamp '0044-03-02 13:00 BC','TZ') AS e;
--|[a text, b text, c text, d text, e text]
--||xii |ii  ||

SELECT to_char(timestamptz '2024-12-30 00:07:09.123456','tz') AS a,
       to_char(timestamp '0044-03-02 13:00 BC','tz') AS b,
       to_char(timestamp '0044-03-02 13:00 BC','TZH') AS c,
       to_char(timestamp '0044-03-02 13:00 BC','TZM') AS d,
       to_char(timestamptz '2024-12-30 00:07:09.123456','OF') AS e;
--|[a text, b text, c text, d text, e text]
--|utc||+00|00|+00

SELECT to_char(timestamp '0044-03-02 13:00 BC','OF') AS a,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','DDth') AS b,
       to_char(interval '-14 mons -3 days -00:05:06.7','DDth') AS c,
       to_char(time '15:04','DDth') AS d,
       to_char(timestamptz '2024-12-30 00:07:09.123456','DDTH') AS e;
--|[a text, b text, c text, d text, e text]
--|+00|03rd|-3rd|00th|30TH

SELECT to_char(timestamp '0044-03-02 13:00 BC','DDTH') AS a,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','DDTH') AS b,
       to_char(time '15:04','DDTH') AS c,
       to_char(timestamptz '2024-12-30 00:07:09.123456','FMDD') AS d,
       to_char(interval '-14 mons -3 days -00:05:06.7','FMDD') AS e;
--|[a text, b text, c text, d text, e text]
--|02ND|03RD|00TH|30|-3

SELECT to_char(timestamptz '2024-12-30 00:07:09.123456','FMMonth') AS a,
       to_char(timestamp '0044-03-02 13:00 BC','TMDay') AS b,
       to_char(timestamptz '2024-12-30 00:07:09.123456','FMHH24') AS c,
       to_char(timestamp '0044-03-02 13:00 BC','FMHH24') AS d,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','FMHH24') AS e;
--|[a text, b text, c text, d text, e text]
--|December|Saturday|0|13|26

SELECT to_char(timestamptz '2024-12-30 00:07:09.123456','FMYYYY') AS a,
       to_char(time '15:04','FMYYYY') AS b,
       to_char(timestamp '0044-03-02 13:00 BC','FMMS') AS c,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','FMMS') AS d,
       to_char(timestamp '0044-03-02 13:00 BC','"T"x\"y') AS e;
--|[a text, b text, c text, d text, e text]
--|2024|0|000|700|Tx"4

SELECT to_char(interval '1 year 2 mons 3 days 26:05:06.7','"T"x\"y') AS a,
       to_char(timestamp '0044-03-02 13:00 BC','FXYYYY') AS b,
       to_char(timestamptz '2024-12-30 00:07:09.123456','yyyy-mm-dd_hh24:mi') AS c,
       to_char(timestamp '0044-03-02 13:00 BC','yyyy-mm-dd_hh24:mi') AS d,
       to_char(time '15:04','yyyy-mm-dd_hh24:mi') AS e;
--|[a text, b text, c text, d text, e text]
--|Tx"1|0044|2024-12-30_00:07|0044-03-02_13:00|0000-00-00_15:04

SELECT to_char(timestamptz '2024-12-30 00:07:09.123456','Yyyy') AS a,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','Yyyy') AS b,
       to_char(timestamptz '2024-12-30 00:07:09.123456','Hello') AS c,
       to_char(timestamp '0044-03-02 13:00 BC','Hello') AS d,
       to_char(interval '1 year 2 mons 3 days 26:05:06.7','Hello') AS e;
--|[a text, b text, c text, d text, e text]
--|4024|1001|Hello|Hello|Hello

SELECT to_char(time '15:04','MON');
--|error 22007

SELECT to_char(time '15:04','ad');
--|error 22007

SELECT to_timestamp('05 Dec 2000','DD Mon YYYY') AS a,
       to_timestamp('20240305','YYYYMMDD') AS b,
       to_timestamp('2024035','YYYYMMDD') AS c,
       to_timestamp('240305','YYMMDD') AS d,
       to_timestamp('5/3/24','DD/MM/YYYY') AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|2000-12-05 00:00:00+00|2024-03-05 00:00:00+00|2024-03-05 00:00:00+00|2024-03-05 00:00:00+00|0024-03-05 00:00:00+00

SELECT to_timestamp('5/3/99','DD/MM/YY') AS a,
       to_timestamp('2024-3','YYYY-MM-DD') AS b,
       to_timestamp('2024/03/05 x','YYYY-MM-DD') AS c,
       to_timestamp(' 2000    JUN','YYYY MON') AS d,
       to_timestamp('2000 - JUN','YYYY MON') AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|1999-03-05 00:00:00+00|2024-03-01 00:00:00+00|2024-03-05 00:00:00+00|2000-06-01 00:00:00+00|2000-06-01 00:00:00+00

SELECT to_timestamp('2000JUN','YYYY///MON') AS a,
       to_timestamp('2024-00-00','YYYY-MM-DD') AS b,
       to_timestamp('12:30 am','HH12:MI AM') AS c,
       to_timestamp('12:3','SS:MS') AS d,
       to_timestamp('15:12:02.020.001230','HH24:MI:SS.MS.US') AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|2000-06-01 00:00:00+00|2024-01-01 00:00:00+00|0001-01-01 00:30:00+00 BC|0001-01-01 00:00:12.3+00 BC|0001-01-01 15:12:02.02123+00 BC

SELECT to_timestamp('1.5','SS.US') AS a,
       to_timestamp('1.123','SS.FF3') AS b,
       to_timestamp('2006-42-4','IYYY-IW-ID') AS c,
       to_timestamp('2006-291','IYYY-IDDD') AS d,
       to_timestamp('2024 60','YYYY DDD') AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|0001-01-01 00:00:01.5+00 BC|0001-01-01 00:00:01.123+00 BC|2006-10-19 00:00:00+00|2006-10-19 00:00:00+00|2024-02-29 00:00:00+00

SELECT to_timestamp('2024 10','YYYY WW') AS a,
       to_timestamp('2451187','J') AS b,
       to_timestamp('44 BC','YYYY BC') AS c,
       to_timestamp('-44','YYYY') AS d,
       to_timestamp('21 05','CC YY') AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|2024-03-04 00:00:00+00|1999-01-08 00:00:00+00|0044-01-01 00:00:00+00 BC|0044-01-01 00:00:00+00 BC|2005-01-01 00:00:00+00

SELECT to_timestamp('21','CC') AS a,
       to_timestamp('2,024','Y,YYY') AS b,
       to_timestamp('March 5th, 2024','Month DDth, YYYY') AS c,
       to_timestamp('Tuesday, 5 march 2024','Day, DD Month YYYY') AS d,
       to_timestamp('2024-03-05T10:00:00+05:30','YYYY-MM-DD"T"HH24:MI:SSTZH:TZM') AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|2001-01-01 00:00:00+00|2024-01-01 00:00:00+00|2024-03-05 00:00:00+00|2024-03-05 00:00:00+00|2024-03-05 04:30:00+00

SELECT to_timestamp('2024-03-05 10:00 -03','YYYY-MM-DD HH24:MI TZH') AS a,
       to_timestamp('2024-03-05 10:00 PST','YYYY-MM-DD HH24:MI TZ') AS b,
       to_timestamp('2024-03-05 10:00-08:30','YYYY-MM-DD HH24:MIOF') AS c,
       to_timestamp('2024 VIII','YYYY RM') AS d,
       to_timestamp('2024 3','YYYY Q') AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|2024-03-05 13:00:00+00|2024-03-05 18:00:00+00|2024-03-05 18:30:00+00|2024-08-01 00:00:00+00|2024-01-01 00:00:00+00

SELECT to_timestamp('3600','SSSS') AS a,
       to_timestamp('','YYYY') AS b,
       to_timestamp('2024-03-05T10:00','YYYY-MM-DDTHH24:MI') AS c,
       to_timestamp('2024-03-05','YYYYMMDD') AS d,
       to_timestamp('1700000000','YYYYMMDD') AS e;
--|[a timestamptz, b timestamptz, c timestamptz, d timestamptz, e timestamptz]
--|0001-01-01 01:00:00+00 BC|0001-01-01 00:00:00+00 BC|2024-03-05 00:00:00+00|2024-01-03 00:00:00+00|1700-01-01 00:00:00+00

SELECT to_timestamp('2006-42-04','IYYY-IW-DD');
--|error 22007

SELECT to_timestamp('xx','MM');
--|error 22007

SELECT to_timestamp('2000    JUN','FXYYYY MON');
--|error 22007

SELECT to_timestamp('2024-02-30','YYYY-MM-DD');
--|error 22008

SELECT to_timestamp('2000//JUN','YYYY/MON');
--|error 22007

SELECT to_timestamp('2024 2025','YYYY YYYY');
--|error 22007

SELECT to_timestamp('25:00','HH24:MI');
--|error 22008

SELECT to_timestamp('Mar','Month');
--|error 22007

SELECT to_timestamp('2023 366','YYYY DDD');
--|error 22008

SELECT to_timestamp('13:00','HH:MI');
--|error 22007
