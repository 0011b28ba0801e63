SELECT id FROM sites UNION SELECT age FROM birds ORDER BY id;
--|[id int4]
--|0
--|1
--|2
--|3
--|4
--|5
--|6
--|7
--|12
--|NULL

SELECT age FROM birds INTERSECT ALL SELECT parent + 1 FROM sites;
--|[age int4]
--|3
--|3
--|NULL

SELECT age FROM birds EXCEPT ALL SELECT id FROM sites;
--|[age int4]
--|0
--|1
--|12
--|3
--|7
--|NULL

SELECT age FROM birds EXCEPT SELECT id FROM sites EXCEPT SELECT 12;
--|[age int4]
--|0
--|7
--|NULL

SELECT 1 UNION SELECT 2 INTERSECT SELECT 3 UNION ALL SELECT 1;
--|[?column? int4]
--|1
--|1

SELECT NULL, '1', 'a' UNION ALL SELECT 1.5, 2, NULL;
--|[?column? numeric, ?column? int4, ?column? text]
--|1.5|2|NULL
--|NULL|1|a

SELECT NULL UNION SELECT NULL UNION SELECT 1;
--|error 42804

SELECT 1 UNION SELECT 'a';
--|error 22P02

SELECT 1 UNION SELECT 'a'::text;
--|error 42804

SELECT region FROM sites UNION SELECT ring FROM birds;
--|[region bpchar]
--|A1
--|A2
--|B8
--|C_1
--|D4
--|ENG
--|NULL
--|SCO
--|WA 
--|b7

SELECT 1 AS a UNION SELECT 2 ORDER BY a + 1;
--|error 0A000

SELECT 1 AS a UNION SELECT 2 AS b ORDER BY b;
--|error 42703

(SELECT id FROM sites ORDER BY id DESC LIMIT 1) UNION ALL VALUES (0) UNION ALL (TABLE nothing) ORDER BY 1;
--|error 42601

(SELECT id, name FROM sites ORDER BY id DESC LIMIT 1) UNION ALL VALUES (0, 'none') UNION ALL TABLE nothing ORDER BY 1;
--|[id int4, name text]
--|0|none
--|6|

WITH a AS (SELECT id FROM sites), b(n) AS (SELECT max(id) FROM a) SELECT * FROM a JOIN b ON id < n / 2;
--|[id int4, n int4]
--|1|6
--|2|6

WITH sites AS (SELECT id + 100 AS id FROM sites) SELECT * FROM sites;
--|[id int4]
--|101
--|102
--|103
--|104
--|105
--|106

WITH r AS (SELECT random() AS x) SELECT a.x = b.x FROM r a, r b;
--|[?column? bool]
--|t

WITH unused AS (SELECT 1 / 0) SELECT 1;
--|[?column? int4]
--|1

WITH a AS (SELECT 1), a AS (SELECT 2) SELECT 1;
--|error 42712

WITH a AS (TABLE b), b AS (SELECT 1) TABLE a;
--|error 42P01

WITH RECURSIVE a AS (TABLE b), b AS (SELECT 1 AS x) TABLE a;
--|[x int4]
--|1

WITH a(x, y) AS (SELECT 1) TABLE a;
--|error 42P10

WITH RECURSIVE tree AS (SELECT id, name, ARRAY[id] AS path FROM sites WHERE parent IS NULL UNION ALL SELECT s.id, s.name, path || s.id FROM sites s JOIN tree t ON s.parent = t.id) SELECT * FROM tree ORDER BY path;
--|[id int4, name text, path _int4]
--|1|Loch Garten|{1}
--|2|Rutland|{1,2}
--|3|Dyfi|{1,2,3}
--|4|Poole|{1,2,4}
--|5|Müritz|{5}
--|6||{5,6}

WITH RECURSIVE ring(n) AS (VALUES (0) UNION SELECT (n + 2) % 5 FROM ring) TABLE ring;
--|[n int4]
--|0
--|1
--|2
--|3
--|4

WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT 5 UNION ALL SELECT n + 1 FROM t WHERE n % 3 <> 0) SELECT a.n, b.n FROM t a JOIN t b ON b.n = a.n * 2;
--|[n int4, n int4]
--|1|2
--|3|6

WITH RECURSIVE t(s) AS (SELECT 'a' UNION ALL SELECT s || 'b' FROM t WHERE length(s) < 3) TABLE t;
--|[s text]
--|a
--|ab
--|abb

WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n + 1.5 FROM t WHERE n < 3) TABLE t;
--|error 42804

WITH RECURSIVE t(n) AS (SELECT n FROM t) TABLE t;
--|error 42P19

WITH RECURSIVE t(n) AS (SELECT n FROM t UNION ALL SELECT 1) TABLE t;
--|error 42P19

WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT a.n FROM t a, t b) TABLE t;
--|error 42P19

WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT max(n) FROM t) TABLE t;
--|error 42P19

WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT id FROM sites WHERE id IN (TABLE t)) TABLE t;
--|error 42P19

WITH RECURSIVE t(n) AS (SELECT 1 UNION ALL SELECT n FROM sites LEFT JOIN t ON false) TABLE t;
--|error 42P19

SELECT id, (WITH RECURSIVE up AS (SELECT s.parent AS p UNION ALL SELECT parent FROM sites, up WHERE id = p) SELECT count(p) FROM up) FROM sites s;
--|[id int4, count int8]
--|1|0
--|2|1
--|3|2
--|4|2
--|5|0
--|6|1

WITH RECURSIVE t(n) AS (SELECT 0 UNION ALL SELECT (n + 1) % 3 FROM t) CYCLE n SET looped USING path TABLE t;
--|[n int4, looped bool, path _record]
--|0|f|{(0)}
--|0|t|{(0),(1),(2),(0)}
--|1|f|{(0),(1)}
--|2|f|{(0),(1),(2)}

WITH RECURSIVE t AS (SELECT id FROM sites WHERE parent IS NULL UNION ALL SELECT s.id FROM sites s JOIN t ON s.parent = t.id) SEARCH DEPTH FIRST BY id SET place SELECT * FROM t ORDER BY place;
--|[id int4, place _record]
--|1|{(1)}
--|2|{(1),(2)}
--|3|{(1),(2),(3)}
--|4|{(1),(2),(4)}
--|5|{(5)}
--|6|{(5),(6)}

WITH RECURSIVE t AS (SELECT id FROM sites WHERE parent IS NULL UNION ALL SELECT s.id FROM sites s JOIN t ON s.parent = t.id) SEARCH BREADTH FIRST BY id SET place SELECT * FROM t ORDER BY place;
--|[id int4, place record]
--|1|(0,1)
--|5|(0,5)
--|2|(1,2)
--|6|(1,6)
--|3|(2,3)
--|4|(2,4)
