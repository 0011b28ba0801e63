CREATE TABLE log (id integer NOT NULL, note varchar(5) DEFAULT 'none', amount numeric(5,1) DEFAULT 1 + 1, day date);
--|done 0

INSERT INTO log VALUES (1), (2);
--|done 2

INSERT INTO log (day, id) VALUES ('2024-01-01', 3.6) RETURNING *;
--|[id int4, note varchar, amount numeric, day date]
--|4|none|2.0|2024-01-01

INSERT INTO log VALUES (5, DEFAULT, '1.26', timestamp '2024-02-02 10:00'), (6, 123, DEFAULT, NULL) RETURNING id, note || '!' AS loud;
--|[id int4, loud text]
--|5|none!
--|6|123!

INSERT INTO log SELECT id + 10, 'site', NULL, '2024-03-03' FROM sites WHERE active;
--|done 3

WITH top AS (SELECT max(id) AS id FROM log) INSERT INTO log AS l SELECT id + 1 FROM top RETURNING l.id;
--|[id int4]
--|16

INSERT INTO log DEFAULT VALUES;
--|error 23502

INSERT INTO log VALUES (7, 'too long');
--|error 22001

INSERT INTO log VALUES (7, 'pad      ') RETURNING note;
--|[note varchar]
--|pad  

INSERT INTO log VALUES (7, 'a', 10000);
--|error 22003

INSERT INTO log VALUES ('7'::text);
--|error 42804

INSERT INTO log VALUES (7, 'a', 1, NULL, 1);
--|error 42601

INSERT INTO log (id, note) VALUES (7);
--|error 42601

INSERT INTO log (id, id) VALUES (7, 7);
--|error 42701

INSERT INTO log (missing) VALUES (7);
--|error 42703

TABLE log;
--|[id int4, note varchar, amount numeric, day date]
--|11|site|NULL|2024-03-03
--|12|site|NULL|2024-03-03
--|15|site|NULL|2024-03-03
--|16|none|2.0|NULL
--|1|none|2.0|NULL
--|2|none|2.0|NULL
--|4|none|2.0|2024-01-01
--|5|none|1.3|2024-02-02
--|6|123|2.0|NULL
--|7|pad  |2.0|NULL

UPDATE log SET amount = amount * 1.55, note = DEFAULT WHERE id < 6 RETURNING id, amount, note;
--|[id int4, amount numeric, note varchar]
--|1|3.1|none
--|2|3.1|none
--|4|3.1|none
--|5|2.0|none

UPDATE log l SET (note, day) = (left(s.name, 5), s.opened) FROM sites s WHERE s.id = l.id RETURNING l.id, s.region, note;
--|[id int4, region bpchar, note varchar]
--|1|SCO|Loch 
--|2|ENG|Rutla
--|4|ENG|Poole
--|5|NULL|Mürit
--|6|WA |

UPDATE log SET (amount, day) = (SELECT sum(grams) / 10, max(day) FROM catches WHERE bird = log.id) WHERE id > 10;
--|done 4

UPDATE log SET amount = 0 FROM birds WHERE birds.site = log.id;
--|done 3

UPDATE log SET id = 1, id = 2;
--|error 42601

UPDATE log SET missing = 1;
--|error 42703

UPDATE log SET id = NULL;
--|error 23502

UPDATE log SET id = count(*);
--|error 42803

UPDATE log SET (id, note) = (1, 'a', 2);
--|error 42601

TABLE log;
--|[id int4, note varchar, amount numeric, day date]
--|11|site|40.0|2024-04-02
--|12|site|12.0|2024-05-10
--|15|site|NULL|NULL
--|16|none|0.0|NULL
--|1|Loch |0.0|1959-04-18
--|2|Rutla|0.0|1996-07-01
--|4|Poole|0.0|2017-12-31
--|5|Mürit|2.0|NULL
--|6||2.0|2024-02-29
--|7|pad  |2.0|NULL

DELETE FROM log USING birds b WHERE b.site = log.id RETURNING log.id;
--|[id int4]
--|1
--|2
--|4

DELETE FROM log WHERE id IN (SELECT id FROM birds) RETURNING *, (SELECT ring FROM birds WHERE id = log.id);
--|[id int4, note varchar, amount numeric, day date, ring varchar]
--|11|site|40.0|2024-04-02|A2
--|12|site|12.0|2024-05-10|b7
--|15|site|NULL|NULL|C_1
--|16|none|0.0|NULL|A1

DELETE FROM log RETURNING count(*);
--|error 42803

TABLE log;
--|[id int4, note varchar, amount numeric, day date]
--|5|Mürit|2.0|NULL
--|6||2.0|2024-02-29
--|7|pad  |2.0|NULL

SELECT id, name INTO copied FROM sites WHERE id < 3;
--|done 2

TABLE copied;
--|[id int4, name text]
--|1|Loch Garten
--|2|Rutland

PREPARE pick AS SELECT $1 + 1, $2, $3::text, id FROM sites WHERE name = $4 OR id = ANY ($5) ORDER BY id LIMIT $6;
--|done 0

EXECUTE pick(1, 'a', 2, 'Dyfi', '{1,2}', 5);
--|[?column? int4, ?column? text, text text, id int4]
--|2|a|2|1
--|2|a|2|2
--|2|a|2|3

PREPARE gap AS SELECT $2::int;
--|error 42P18

PREPARE torn AS SELECT $1 IS NULL;
--|error 42P18

PREPARE typed(numeric) AS INSERT INTO log (id, note) VALUES ($1, $2) RETURNING id, note;
--|done 0

EXECUTE typed(2.5, 'x');
--|[id int4, note varchar]
--|3|x

SELECT * FROM copied c JOIN sites s USING (id) FOR UPDATE OF c;
--|[id int4, name text, name text, region bpchar, parent int4, opened date, active bool]
--|1|Loch Garten|Loch Garten|SCO|NULL|1959-04-18|t
--|2|Rutland|Rutland|ENG|1|1996-07-01|t

SELECT count(*) FROM copied FOR SHARE;
--|error 0A000

SELECT * FROM copied FOR UPDATE OF other;
--|error 42P01
