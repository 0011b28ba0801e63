SELECT s.id, b.id FROM sites s JOIN birds b ON b.site = s.id;
--|[id int4, id int8]
--|1|10
--|1|11
--|2|12
--|2|13
--|2|14
--|4|16

SELECT s.id, b.id FROM sites s LEFT JOIN birds b ON b.site = s.id AND b.age > 2 AND s.active;
--|[id int4, id int8]
--|1|10
--|1|11
--|2|14
--|3|NULL
--|4|NULL
--|5|NULL
--|6|NULL

SELECT s.id, b.id FROM sites s RIGHT JOIN birds b ON b.site = s.id WHERE s.id IS NULL OR s.id > 1;
--|[id int4, id int8]
--|2|12
--|2|13
--|2|14
--|4|16
--|NULL|15
--|NULL|17

SELECT s.id, b.id FROM sites s FULL JOIN birds b ON b.site = s.id AND b.age < 5;
--|[id int4, id int8]
--|1|10
--|1|11
--|2|12
--|3|NULL
--|4|NULL
--|5|NULL
--|6|NULL
--|NULL|13
--|NULL|14
--|NULL|15
--|NULL|16
--|NULL|17

SELECT count(*) FROM sites CROSS JOIN birds, catches;
--|[count int8]
--|432

SELECT * FROM (SELECT id AS site, name FROM sites) s NATURAL JOIN (SELECT site, ring FROM birds) b;
--|[site int4, name text, ring varchar]
--|1|Loch Garten|A1
--|1|Loch Garten|A2
--|2|Rutland|B8
--|2|Rutland|NULL
--|2|Rutland|b7
--|4|Poole|A1

SELECT * FROM (SELECT id FROM sites) s FULL JOIN (SELECT age::numeric AS id FROM birds) b USING (id);
--|[id numeric]
--|0
--|1
--|1
--|12
--|2
--|3
--|3
--|4
--|5
--|6
--|7
--|NULL

SELECT id, s.id, b.id, j.id FROM sites s RIGHT JOIN (SELECT age AS id FROM birds) b USING (id) AS j;
--|[id int4, id int4, id int2, id int4]
--|0|NULL|0|0
--|12|NULL|12|12
--|1|1|1|1
--|1|1|1|1
--|3|3|3|3
--|3|3|3|3
--|7|NULL|7|7
--|NULL|NULL|NULL|NULL

SELECT * FROM (VALUES (1), (2)) a(x) FULL JOIN (VALUES (2), (3)) b(x) USING (x) FULL JOIN (VALUES (3), (4)) c(x) USING (x);
--|[x int4]
--|1
--|2
--|3
--|4

SELECT * FROM (VALUES (1)) a(x) NATURAL JOIN (VALUES (2)) b(y);
--|[x int4, y int4]
--|1|2

SELECT j.name, j.ring FROM (sites s JOIN birds b ON b.site = s.id) AS j;
--|[name text, ring varchar]
--|Loch Garten|A1
--|Loch Garten|A2
--|Poole|A1
--|Rutland|B8
--|Rutland|NULL
--|Rutland|b7

SELECT s.name FROM (sites s JOIN birds b ON b.site = s.id) AS j;
--|error 42P01

SELECT s.id, b.id, c.grams FROM sites s LEFT JOIN birds b JOIN catches c ON c.bird = b.id ON b.site = s.id;
--|[id int4, id int8, grams int4]
--|1|10|400
--|1|10|650
--|1|10|NULL
--|1|11|400
--|2|12|120
--|2|14|90
--|2|14|90
--|3|NULL|NULL
--|4|16|0
--|5|NULL|NULL
--|6|NULL|NULL

SELECT 1 FROM sites s, birds b JOIN catches c ON s.id = c.bird;
--|error 42P01

SELECT 1 FROM sites JOIN birds USING (name);
--|error 42703

SELECT 1 FROM sites JOIN birds USING (id, id);
--|error 42701

SELECT 1 FROM sites s JOIN birds b ON s.id;
--|error 42804

SELECT 1 FROM sites s JOIN birds b ON count(*) > 0;
--|error 42803

SELECT s.id, n.id FROM sites s LEFT JOIN nothing n ON true;
--|[id int4, id int4]
--|1|NULL
--|2|NULL
--|3|NULL
--|4|NULL
--|5|NULL
--|6|NULL

SELECT s.id, b.id FROM sites s JOIN birds b ON b.age BETWEEN s.id AND s.id + 1;
--|[id int4, id int8]
--|1|12
--|1|17
--|2|10
--|2|11
--|3|10
--|3|11
--|6|16

SELECT s.id, b.id FROM sites s LEFT JOIN birds b ON b.site = s.id AND b.weight = (SELECT max(weight) FROM birds x WHERE x.site = s.id);
--|[id int4, id int8]
--|1|11
--|2|14
--|3|NULL
--|4|16
--|5|NULL
--|6|NULL

SELECT s.id, b.id FROM sites s LEFT JOIN birds b ON b.site = s.id AND EXISTS (SELECT FROM catches WHERE bird = b.id AND grams > s.id * 100);
--|[id int4, id int8]
--|1|10
--|1|11
--|2|NULL
--|3|NULL
--|4|NULL
--|5|NULL
--|6|NULL

SELECT s.id, t.* FROM sites s LEFT JOIN LATERAL (SELECT id, weight FROM birds WHERE site = s.id ORDER BY weight DESC NULLS LAST LIMIT 1) t ON true;
--|[id int4, id int8, weight numeric]
--|1|11|1780.00
--|2|14|1780.00
--|3|NULL|NULL
--|4|16|1600.10
--|5|NULL|NULL
--|6|NULL|NULL

SELECT s.id, a.n, b.m FROM sites s, LATERAL (SELECT s.id * 2 AS n) a, LATERAL (SELECT a.n + s.id AS m) b;
--|[id int4, n int4, m int4]
--|1|2|3
--|2|4|6
--|3|6|9
--|4|8|12
--|5|10|15
--|6|12|18

SELECT s.id, t.n FROM sites s JOIN LATERAL (SELECT count(*) AS n FROM birds WHERE site = s.id) t ON t.n < s.id;
--|[id int4, n int8]
--|3|0
--|4|1
--|5|0
--|6|0

SELECT s.id, v.x FROM sites s, LATERAL (VALUES (s.id), (s.parent)) v(x);
--|[id int4, x int4]
--|1|1
--|1|NULL
--|2|1
--|2|2
--|3|2
--|3|3
--|4|2
--|4|4
--|5|5
--|5|NULL
--|6|5
--|6|6

SELECT s.id, b.id, g FROM sites s, birds b JOIN generate_series(1, s.id) g ON g = b.age;
--|[id int4, id int8, g int4]
--|1|12|1
--|1|17|1
--|2|12|1
--|2|17|1
--|3|10|3
--|3|11|3
--|3|12|1
--|3|17|1
--|4|10|3
--|4|11|3
--|4|12|1
--|4|17|1
--|5|10|3
--|5|11|3
--|5|12|1
--|5|17|1
--|6|10|3
--|6|11|3
--|6|12|1
--|6|17|1

SELECT 1 FROM sites s RIGHT JOIN LATERAL (SELECT s.id) t ON true;
--|error 42P10

SELECT count(*) FROM birds TABLESAMPLE BERNOULLI (100);
--|[count int8]
--|8

SELECT count(*) FROM birds b TABLESAMPLE SYSTEM (0) REPEATABLE (7);
--|[count int8]
--|0

SELECT count(*) FROM birds TABLESAMPLE SYSTEM (101);
--|error 2202H

SELECT count(*) FROM birds TABLESAMPLE other (1);
--|error 42704

SELECT * FROM sites JOIN (SELECT 'a'::text AS id) s USING (id);
--|error 42883
