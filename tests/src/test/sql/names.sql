SELECT sites.*, 1 FROM sites WHERE id = 2;
--|[id int4, name text, region bpchar, parent int4, opened date, active bool, ?column? int4]
--|2|Rutland|ENG|1|1996-07-01|t|1

SELECT s FROM sites s WHERE id < 3;
--|[s record]
--|(1,"Loch Garten",SCO,,1959-04-18,t)
--|(2,Rutland,ENG,1,1996-07-01,t)

SELECT (s).name, (s.*)::text, row_to_json(s), to_jsonb(s.*) FROM sites s WHERE id = 5;
--|[name text, s text, row_to_json json, to_jsonb jsonb]
--|Müritz|(5,Müritz,,,,t)|{"id":5,"name":"Müritz","region":null,"parent":null,"opened":null,"active":true}|{"id": 5, "name": "Müritz", "active": true, "opened": null, "parent": null, "region": null}

SELECT (s).* FROM sites s WHERE id = 1;
--|[id int4, name text, region bpchar, parent int4, opened date, active bool]
--|1|Loch Garten|SCO|NULL|1959-04-18|t

SELECT ROW(s.*, 1) FROM sites s WHERE id = 1;
--|[row record]
--|(1,"Loch Garten",SCO,,1959-04-18,t,1)

SELECT s.id, b, b IS NULL, b IS NOT NULL FROM sites s LEFT JOIN (SELECT site, count(*) FROM birds GROUP BY 1) b ON b.site = s.id;
--|[id int4, b record, ?column? bool, ?column? bool]
--|1|(1,2)|f|t
--|2|(2,3)|f|t
--|3|NULL|t|f
--|4|(4,1)|f|t
--|5|NULL|t|f
--|6|NULL|t|f

SELECT count(b), count(b.*), count(*) FROM sites s LEFT JOIN birds b ON b.site = s.id;
--|[count int8, count int8, count int8]
--|6|6|9

SELECT (ROW(1, 'a'::text)).f2, (r).f1 FROM (SELECT ROW(1, 2) AS r) t;
--|[f2 text, f1 int4]
--|a|1

SELECT sites.id FROM sites s;
--|error 42P01

SELECT s.missing FROM sites s;
--|error 42703

SELECT other.id FROM sites;
--|error 42P01

SELECT other.* FROM sites;
--|error 42P01

SELECT *;
--|error 42601

SELECT id FROM sites, birds;
--|error 42702

SELECT 1 FROM sites, sites;
--|error 42712

SELECT a FROM (SELECT 1 AS a, 2 AS a) t;
--|error 42702

SELECT * FROM (SELECT 1 AS a, 2 AS a) t;
--|[a int4, a int4]
--|1|2

SELECT * FROM (SELECT 1), (SELECT 2);
--|[?column? int4, ?column? int4]
--|1|2

SELECT * FROM sites AS s(a, b, c, d, e, f, g);
--|error 42P10

SELECT * FROM sites s, (SELECT s.id) t;
--|error 42P01

SELECT (id).x FROM sites;
--|error 42809

SELECT (s).x FROM sites s;
--|error 42703

SELECT pg_catalog.pg_type.typname FROM pg_catalog.pg_type WHERE pg_type.oid = 23;
--|[typname name]
--|int4

SELECT * FROM no_schema.sites;
--|error 42P01

SELECT no_schema.lower('A');
--|error 3F000

SELECT a.b.c.d.e;
--|error 42601

SELECT id AS name FROM sites ORDER BY name DESC;
--|[name int4]
--|6
--|5
--|4
--|3
--|2
--|1

SELECT id AS a, parent AS a FROM sites ORDER BY a;
--|error 42702

SELECT id AS a, id AS a FROM sites ORDER BY a;
--|[a int4, a int4]
--|1|1
--|2|2
--|3|3
--|4|4
--|5|5
--|6|6

SELECT id FROM sites ORDER BY 'x';
--|error 42601

SELECT $1;
--|error 42P02

SELECT DEFAULT;
--|error 42601

CREATE VIEW open_sites (code, title) AS SELECT id, upper(name), region FROM sites WHERE active;
--|done 0

SELECT * FROM open_sites v JOIN open_sites w USING (region) ORDER BY 2;
--|[region bpchar, code int4, title text, code int4, title text]
--|SCO|1|LOCH GARTEN|1|LOCH GARTEN
--|ENG|2|RUTLAND|2|RUTLAND

SELECT open_sites FROM open_sites WHERE code = 1;
--|[open_sites record]
--|(1,"LOCH GARTEN",SCO)

SELECT (ROW('1', 2)::nothing).*, ('(3,x)'::nothing).name, (ARRAY[(4, 'y')]::nothing[])[1].id;
--|[id int4, name text, name text, id int4]
--|1|2|x|4

SELECT ROW(1)::nothing;
--|error 42846

SELECT * FROM jsonb_populate_record(NULL::sites, '{"id": 1, "opened": "2020-01-01"}');
--|[id int4, name text, region bpchar, parent int4, opened date, active bool]
--|1|NULL|NULL|NULL|2020-01-01|NULL

SELECT s.tableoid::regclass, n.tableoid, (SELECT tableoid::regclass FROM birds LIMIT 1) FROM sites s LEFT JOIN nothing n ON true WHERE s.id = 1;
--|[tableoid regclass, tableoid oid, tableoid regclass]
--|sites|NULL|birds

SELECT tableoid FROM sites, birds;
--|error 42702

SELECT 1 FROM sites x, birds x;
--|error 42712

SELECT 1 and, 2 or, 3 not, 4 like, 5 in, 6 is, 7 between, 8 ilike, 9 similar, 10 collate;
--|[and int4, or int4, not int4, like int4, in int4, is int4, between int4, ilike int4, similar int4, collate int4]
--|1|2|3|4|5|6|7|8|9|10

SELECT 1 path, 2 error, path.string FROM (SELECT 1 AS string) path;
--|[path int4, error int4, string int4]
--|1|2|1

SELECT region(s) FROM sites s;
--|[region bpchar]
--|ENG
--|ENG
--|NULL
--|SCO
--|WA 
--|WA 
