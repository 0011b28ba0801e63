SELECT count(*), count(age), sum(age), avg(age), min(ring), max(seen), sum(weight), avg(span), bool_and(age > 0), max(tags) FROM birds;
--|[count int8, count int8, sum int8, avg numeric, min text, max timestamp, sum numeric, avg float8, bool_and bool, max _text]
--|8|7|27|3.8571428571428571|A1|2024-06-05 12:30:00|9209.93|1.3571428571428572|f|{young}

SELECT count(*), sum(id), max(name), array_agg(id) FROM nothing;
--|[count int8, sum int8, max text, array_agg _int4]
--|0|NULL|NULL|NULL

SELECT 1 FROM nothing HAVING true;
--|[?column? int4]
--|1

SELECT 1 FROM birds ORDER BY count(*);
--|[?column? int4]
--|1

SELECT age + 1, (age + 1) * 2, count(*) FROM birds GROUP BY age + 1;
--|[?column? int4, ?column? int4, count int8]
--|13|26|1
--|1|2|1
--|2|4|2
--|4|8|2
--|8|16|1
--|NULL|NULL|1

SELECT age FROM birds GROUP BY age + 1;
--|error 42803

SELECT age % 2 AS odd, count(*) FROM birds GROUP BY odd;
--|[odd int4, count int8]
--|0|2
--|1|5
--|NULL|1

SELECT age % 2 AS age, count(*) FROM birds GROUP BY age;
--|[age int4, count int8]
--|0|1
--|0|1
--|1|1
--|1|2
--|1|2
--|NULL|1

SELECT 'a', 1, count(*) FROM birds GROUP BY 1, 2;
--|[?column? text, ?column? int4, count int8]
--|a|1|8

SELECT site, age FROM birds GROUP BY (site, age), site;
--|[site int4, age int2]
--|1|3
--|2|1
--|2|12
--|2|NULL
--|4|7
--|9|1
--|NULL|0

SELECT count(*) FROM birds GROUP BY 1;
--|error 42803

SELECT count(*) FROM birds GROUP BY 2;
--|error 42P10

SELECT sum(count(*)) FROM birds;
--|error 42803

SELECT region, count(*) FROM sites GROUP BY region;
--|[region bpchar, count int8]
--|ENG|2
--|NULL|1
--|SCO|1
--|WA |2

SELECT site, age, count(*), grouping(site, age), grouping(age) FROM birds GROUP BY ROLLUP (site, age);
--|[site int4, age int2, count int8, grouping int4, grouping int4]
--|1|3|2|0|0
--|1|NULL|2|1|1
--|2|12|1|0|0
--|2|1|1|0|0
--|2|NULL|1|0|0
--|2|NULL|3|1|1
--|4|7|1|0|0
--|4|NULL|1|1|1
--|9|1|1|0|0
--|9|NULL|1|1|1
--|NULL|0|1|0|0
--|NULL|NULL|1|1|1
--|NULL|NULL|8|3|1

SELECT site, span, sum(age) FROM birds GROUP BY CUBE (site, span) HAVING grouping(site) = 1 OR site = 2;
--|[site int4, span float8, sum int8]
--|2|1.5|NULL
--|2|1.75|12
--|2|NULL|1
--|2|NULL|13
--|NULL|0.25|0
--|NULL|1.375|1
--|NULL|1.5|10
--|NULL|1.625|3
--|NULL|1.75|12
--|NULL|NULL|1
--|NULL|NULL|27

SELECT site, ring, age, count(*) FROM birds GROUP BY site, ROLLUP ((ring, age));
--|[site int4, ring varchar, age int2, count int8]
--|1|A1|3|1
--|1|A2|3|1
--|1|NULL|NULL|2
--|2|B8|12|1
--|2|NULL|NULL|1
--|2|NULL|NULL|3
--|2|b7|1|1
--|4|A1|7|1
--|4|NULL|NULL|1
--|9|D4|1|1
--|9|NULL|NULL|1
--|NULL|C_1|0|1
--|NULL|NULL|NULL|1

SELECT site, count(*) FROM birds GROUP BY GROUPING SETS (site, site, (), ());
--|[site int4, count int8]
--|1|2
--|1|2
--|2|3
--|2|3
--|4|1
--|4|1
--|9|1
--|9|1
--|NULL|1
--|NULL|1
--|NULL|8
--|NULL|8

SELECT site, count(*) FROM birds GROUP BY DISTINCT ROLLUP (site), ROLLUP (site);
--|[site int4, count int8]
--|1|2
--|2|3
--|4|1
--|9|1
--|NULL|1
--|NULL|8

SELECT site, sum(site), count(DISTINCT age) FROM birds GROUP BY ROLLUP (site);
--|[site int4, sum int8, count int8]
--|1|2|1
--|2|6|2
--|4|4|1
--|9|9|1
--|NULL|21|5
--|NULL|NULL|1

SELECT id, count(*) FROM nothing GROUP BY ROLLUP (id);
--|[id int4, count int8]
--|NULL|0

SELECT count(*) FROM birds GROUP BY ();
--|[count int8]
--|8

SELECT site, grouping(site) FROM birds GROUP BY site;
--|[site int4, grouping int4]
--|1|0
--|2|0
--|4|0
--|9|0
--|NULL|0

SELECT grouping(age) FROM birds GROUP BY site;
--|error 42803

SELECT count(DISTINCT ring), count(DISTINCT (site, age)), sum(DISTINCT weight) FILTER (WHERE age > 1), count(*) FILTER (WHERE ring LIKE 'A%') FROM birds;
--|[count int8, count int8, sum numeric, count int8]
--|6|7|4830.60|3

SELECT site, array_agg(id ORDER BY weight DESC, id), string_agg(DISTINCT ring, '/' ORDER BY ring), jsonb_agg(age ORDER BY age NULLS FIRST) FROM birds GROUP BY site;
--|[site int4, array_agg _int8, string_agg text, jsonb_agg jsonb]
--|1|{11,10}|A1/A2|[3, 3]
--|2|{13,14,12}|B8/b7|[null, 1, 12]
--|4|{16}|A1|[7]
--|9|{17}|D4|[1]
--|NULL|{15}|C_1|[0]

SELECT array_agg(DISTINCT age), array_agg(DISTINCT age ORDER BY age DESC) FROM birds;
--|[array_agg _int2, array_agg _int2]
--|{0,1,3,7,12,NULL}|{NULL,12,7,3,1,0}

SELECT array_agg(DISTINCT age ORDER BY id) FROM birds;
--|error 42P10

SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY weight), percentile_disc(0.25) WITHIN GROUP (ORDER BY ring DESC), mode() WITHIN GROUP (ORDER BY span), percentile_disc(ARRAY[0, 1]) WITHIN GROUP (ORDER BY seen) FROM birds;
--|[percentile_cont float8, percentile_disc varchar, mode float8, percentile_disc _timestamp]
--|1450.5|D4|1.5|{"2022-09-15 18:45:00","2024-06-05 12:30:00"}

SELECT rank(3) WITHIN GROUP (ORDER BY age), dense_rank(3) WITHIN GROUP (ORDER BY age DESC), percent_rank(3) WITHIN GROUP (ORDER BY age), cume_dist(2, 1) WITHIN GROUP (ORDER BY site, age) FROM birds;
--|[rank int8, dense_rank int8, percent_rank float8, cume_dist float8]
--|4|4|0.375|0.4444444444444444

SELECT percentile_cont(span) WITHIN GROUP (ORDER BY weight) FROM birds;
--|error 42803

SELECT percentile_cont(0.5, span) FROM birds;
--|error 42809

SELECT sum() WITHIN GROUP (ORDER BY age) FROM birds;
--|error 42809

SELECT lower(DISTINCT ring) FROM birds;
--|error 42809

SELECT lower(ring) FILTER (WHERE true) FROM birds;
--|error 42809

SELECT count() FROM birds;
--|error 42809

SELECT sum(ring) FROM birds;
--|error 42883

SELECT count(*) FILTER (WHERE count(*) > 0) FROM birds;
--|error 42803

SELECT count(1), count('a'), count(NULL), max('a'), json_agg(s ORDER BY id) FROM (SELECT id FROM sites) s;
--|[count int8, count int8, count int8, max text, json_agg json]
--|6|6|0|a|[{"id":1}, \n {"id":2}, \n {"id":3}, \n {"id":4}, \n {"id":5}, \n {"id":6}]

SELECT nullif(age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age, 0) FROM birds GROUP BY nullif(age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age + age, 0);
--|[nullif int2]
--|110
--|1320
--|330
--|770
--|NULL

SELECT percentile_cont(2) WITHIN GROUP (ORDER BY id) FROM nothing;
--|error 22003

SELECT percentile_cont(ARRAY[0.5, 2]) WITHIN GROUP (ORDER BY id) FROM nothing;
--|[percentile_cont _float8]
--|NULL

SELECT site, percentile_cont(0.3) WITHIN GROUP (ORDER BY span DESC), percentile_cont(ARRAY[0, 0.5, NULL]) WITHIN GROUP (ORDER BY weight), percentile_disc(0.4) WITHIN GROUP (ORDER BY span::real DESC) filter (WHERE id > 10) FROM birds GROUP BY rollup (site);
--|[site int4, percentile_cont float8, percentile_cont _float8, percentile_disc float4]
--|1|1.5875|{1450.5,1615.25,NULL}|1.625
--|2|1.675|{1210.25,1495.125,NULL}|1.75
--|4|1.5|{1600.1,1600.1,NULL}|1.5
--|9|1.375|{1333.33,1333.33,NULL}|1.375
--|NULL|0.25|{55.75,55.75,NULL}|0.25
--|NULL|1.525|{55.75,1450.5,NULL}|1.5

SELECT count(DISTINCT x), count(DISTINCT row(x[1], 1)) FROM (values (ARRAY['a '::bpchar]), (ARRAY['a'::bpchar]), (ARRAY['b'::bpchar]), (NULL)) v (x);
--|[count int8, count int8]
--|2|3

SELECT n FROM (values (1, ARRAY['a '::bpchar]), (2, ARRAY['a'::bpchar]), (3, ARRAY[E'a\t'::bpchar])) v (n, x) ORDER BY x, n;
--|[n int4]
--|1
--|2
--|3

SELECT count(*) FROM (values (ARRAY['a '::bpchar]), (ARRAY['b'::bpchar])) v (x) JOIN (values (ARRAY['a'::bpchar]), (ARRAY['b  '::bpchar])) w (x) USING (x);
--|[count int8]
--|2
