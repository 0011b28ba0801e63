SELECT id FROM birds ORDER BY age DESC, weight NULLS FIRST, id USING >;
--|[id int8]
--|13
--|14
--|16
--|10
--|11
--|12
--|17
--|15

SELECT ring FROM birds ORDER BY lower(ring), 1 LIMIT 4 OFFSET 1;
--|[ring varchar]
--|A1
--|A2
--|b7
--|B8

SELECT id FROM birds ORDER BY id OFFSET 2 ROWS FETCH NEXT ROW ONLY;
--|[id int8]
--|12

SELECT span FROM birds ORDER BY span FETCH FIRST 3 ROWS WITH TIES;
--|[span float8]
--|0.25
--|1.375
--|1.5
--|1.5
--|1.5

SELECT id FROM birds ORDER BY id LIMIT 1.5 OFFSET '1';
--|[id int8]
--|11
--|12

SELECT id FROM birds ORDER BY id LIMIT NULL OFFSET NULL;
--|[id int8]
--|10
--|11
--|12
--|13
--|14
--|15
--|16
--|17

SELECT id FROM birds LIMIT -1;
--|error 2201W

SELECT id FROM birds OFFSET -1;
--|error 2201X

SELECT id FROM birds LIMIT age;
--|error 42P10

SELECT id FROM birds LIMIT true;
--|error 42804

SELECT id FROM birds ORDER BY tags, notes, id;
--|[id int8]
--|12
--|11
--|16
--|10
--|14
--|15
--|17
--|13

SELECT DISTINCT site, span FROM birds ORDER BY 2, site;
--|[site int4, span float8]
--|NULL|0.25
--|9|1.375
--|1|1.5
--|2|1.5
--|4|1.5
--|1|1.625
--|2|1.75
--|2|NULL

SELECT DISTINCT age + 1 FROM birds ORDER BY age + 1;
--|[?column? int4]
--|1
--|2
--|4
--|8
--|13
--|NULL

SELECT DISTINCT site FROM birds ORDER BY age;
--|error 42P10

SELECT DISTINCT ON (site) site, id FROM birds ORDER BY site, weight DESC NULLS LAST, id;
--|[site int4, id int8]
--|1|11
--|2|14
--|4|16
--|9|17
--|NULL|15

SELECT DISTINCT ON (1, age > 2) site, id FROM birds ORDER BY age > 2, site, id LIMIT 5;
--|[site int4, id int8]
--|2|12
--|9|17
--|NULL|15
--|1|10
--|2|14

SELECT DISTINCT ON (site) site FROM birds;
--|[site int4]
--|1
--|2
--|4
--|9
--|NULL

SELECT DISTINCT ON (site) id FROM birds ORDER BY id;
--|error 42P10

SELECT DISTINCT ON (count(*)) site, count(*) FROM birds GROUP BY site ORDER BY count(*), site;
--|[site int4, count int8]
--|4|1
--|1|2
--|2|3

SELECT string_agg(ring, ',') FROM (SELECT ring FROM birds ORDER BY id DESC) b;
--|[string_agg text]
--|D4,A1,C_1,B8,b7,A2,A1

(SELECT id FROM birds ORDER BY id LIMIT 2) ORDER BY id;
--|error 42601

(SELECT id FROM birds) ORDER BY age, id LIMIT 3;
--|[id int8]
--|15
--|12
--|17

VALUES (2, 'b'), (1.5, NULL), (NULL, 'a') ORDER BY column1 DESC, column2 || 'x' LIMIT 2;
--|[column1 numeric, column2 text]
--|NULL|a
--|2|b

VALUES (1), (1, 2);
--|error 42601

VALUES (1), ('a'::text);
--|error 42804
