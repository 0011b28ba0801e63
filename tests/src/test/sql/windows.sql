SELECT id, row_number() OVER (ORDER BY id DESC), rank() OVER w, dense_rank() OVER w, percent_rank() OVER w, cume_dist() OVER w, ntile(3) OVER (ORDER BY id) FROM birds WINDOW w AS (ORDER BY age);
--|[id int8, row_number int8, rank int8, dense_rank int8, percent_rank float8, cume_dist float8, ntile int4]
--|10|8|4|3|0.42857142857142855|0.625|1
--|11|7|4|3|0.42857142857142855|0.625|1
--|12|6|2|2|0.14285714285714285|0.375|1
--|13|5|8|6|1|1|2
--|14|4|7|5|0.8571428571428571|0.875|2
--|15|3|1|1|0|0.125|2
--|16|2|6|4|0.7142857142857143|0.75|3
--|17|1|2|2|0.14285714285714285|0.375|3

SELECT id, lag(age) OVER w, lead(weight, 2, 0) OVER w, lag(ring, 1, 'none') OVER w, first_value(ring) OVER w, last_value(id) OVER w, nth_value(id, 2) OVER w FROM birds WINDOW w AS (PARTITION BY site ORDER BY id);
--|[id int8, lag int2, lead numeric, lag varchar, first_value varchar, last_value int8, nth_value int8]
--|10|NULL|0|none|A1|10|NULL
--|11|3|0|A1|A1|11|11
--|12|NULL|1780.00|none|b7|12|NULL
--|13|1|0|b7|b7|13|13
--|14|NULL|0|NULL|b7|14|13
--|15|NULL|0|none|C_1|15|NULL
--|16|NULL|0|none|A1|16|NULL
--|17|NULL|0|none|D4|17|NULL

SELECT id, sum(age) OVER (w ROWS BETWEEN 1 PRECEDING AND 2 FOLLOWING), count(*) OVER (w ROWS BETWEEN 3 PRECEDING AND 2 PRECEDING), min(weight) OVER (w ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING EXCLUDE CURRENT ROW) FROM birds WINDOW w AS (ORDER BY id);
--|[id int8, sum int8, count int8, min numeric]
--|10|7|0|55.75
--|11|7|0|55.75
--|12|16|1|55.75
--|13|13|2|55.75
--|14|19|2|55.75
--|15|20|2|1333.33
--|16|8|2|1333.33
--|17|8|2|NULL

SELECT id, count(*) OVER (ORDER BY age RANGE 2 PRECEDING), count(*) OVER (ORDER BY weight DESC RANGE BETWEEN 200 PRECEDING AND 0.5 FOLLOWING), count(*) OVER (ORDER BY span RANGE 0.125 PRECEDING), count(*) OVER (ORDER BY seen RANGE '10 days' PRECEDING) FROM birds;
--|[id int8, count int8, count int8, count int8, count int8]
--|10|4|2|4|1
--|11|4|2|4|2
--|12|3|2|1|3
--|13|1|1|4|1
--|14|1|2|2|1
--|15|1|1|1|1
--|16|1|3|4|3
--|17|3|2|1|1

SELECT day, sum(grams) OVER (ORDER BY day RANGE interval '2 days' PRECEDING), count(*) OVER (ORDER BY day GROUPS BETWEEN 1 PRECEDING AND 1 FOLLOWING EXCLUDE GROUP) FROM catches;
--|[day date, sum int8, count int8]
--|2024-04-01|1050|1
--|2024-04-01|1050|1
--|2024-04-02|1450|3
--|2024-04-03|1450|3
--|2024-05-10|210|2
--|2024-05-10|210|2
--|2024-05-12|300|3
--|2024-06-01|800|2
--|NULL|0|1

SELECT id, count(*) FILTER (WHERE age > 2) OVER (PARTITION BY site), avg(weight) OVER (), weight / sum(weight) OVER (PARTITION BY site) FROM birds;
--|[id int8, count int8, avg numeric, ?column? numeric]
--|10|2|1315.7042857142857143|0.44900170252282928339
--|11|2|1315.7042857142857143|0.55099829747717071661
--|12|1|1315.7042857142857143|0.40473204581556726026
--|13|1|1315.7042857142857143|NULL
--|14|1|1315.7042857142857143|0.59526795418443273974
--|15|0|1315.7042857142857143|1.00000000000000000000
--|16|1|1315.7042857142857143|1.00000000000000000000
--|17|0|1315.7042857142857143|1.00000000000000000000

SELECT site, rank() OVER (ORDER BY sum(weight) DESC), sum(count(*)) OVER () FROM birds GROUP BY site;
--|[site int4, rank int8, sum numeric]
--|1|1|8
--|2|2|8
--|4|3|8
--|9|4|8
--|NULL|5|8

SELECT DISTINCT site, max(age) OVER (PARTITION BY site) FROM birds;
--|[site int4, max int2]
--|1|3
--|2|12
--|4|7
--|9|1
--|NULL|0

SELECT id FROM birds ORDER BY row_number() OVER (ORDER BY weight, id) DESC LIMIT 3;
--|[id int8]
--|11
--|13
--|14

SELECT * FROM (SELECT id, site, row_number() OVER (PARTITION BY site ORDER BY id) AS n FROM birds) b WHERE n = 1 AND id > 10;
--|[id int8, site int4, n int8]
--|12|2|1
--|15|NULL|1
--|16|4|1
--|17|9|1

SELECT row_number() FROM birds;
--|error 42809

SELECT lower(ring) OVER () FROM birds;
--|error 42809

SELECT sum(age) OVER missing FROM birds;
--|error 42704

SELECT sum(row_number() OVER ()) FROM birds;
--|error 42803

SELECT sum(row_number() OVER ()) OVER () FROM birds;
--|error 42P20

SELECT count(DISTINCT age) OVER () FROM birds;
--|error 0A000

SELECT 1 FROM birds GROUP BY rank() OVER ();
--|error 42P20

SELECT count(*) OVER (w PARTITION BY age) FROM birds WINDOW w AS ();
--|error 42P20

SELECT count(*) OVER (w ORDER BY age) FROM birds WINDOW w AS (ORDER BY id);
--|error 42P20

SELECT count(*) OVER (w) FROM birds WINDOW w AS (ROWS CURRENT ROW);
--|error 42P20

SELECT count(*) OVER (RANGE 1 PRECEDING) FROM birds;
--|error 42P20

SELECT count(*) OVER (ORDER BY ring RANGE 1 PRECEDING) FROM birds;
--|error 0A000

SELECT count(*) OVER (GROUPS 1 PRECEDING) FROM birds;
--|error 42P20

SELECT count(*) OVER (ROWS age PRECEDING) FROM birds;
--|error 42P10

SELECT count(*) OVER (ROWS -1 PRECEDING) FROM birds;
--|error 22013

SELECT count(*) OVER (ROWS 1 FOLLOWING) FROM birds;
--|error 42P20

SELECT site, sum(age) OVER () FROM birds GROUP BY site;
--|error 42803
