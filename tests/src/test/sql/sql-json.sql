SELECT JSON_OBJECT('a': 1, 'b' VALUE 'x', 'c': NULL), JSON_OBJECT(), JSON_OBJECT('a': NULL, 2: true ABSENT ON NULL), JSON_OBJECT('b': 1, 'a': ARRAY[1] RETURNING jsonb), json_object('{a,1}');
--|[json_object json, json_object json, json_object json, json_object jsonb, json_object json]
--|{"a" : 1, "b" : "x", "c" : null}|{}|{"2" : true}|{"a": [1], "b": 1}|{"a" : "1"}

SELECT JSON_ARRAY(1, NULL, 'a'), JSON_ARRAY(), JSON_ARRAY(1, NULL NULL ON NULL), JSON_ARRAY(JSON_OBJECT('a': 1) RETURNING text);
--|[json_array json, json_array json, json_array json, json_array text]
--|[1, "a"]|[]|[1, null]|[{"a" : 1}]

SELECT JSON_OBJECT('id': id, 'notes': notes), JSON_ARRAY(id, notes) FROM birds;
--|[json_object jsonb, json_array jsonb]
--|{"id": 10, "notes": {"fish": 3, "nest": {"eggs": 2}}}|[10, {"fish": 3, "nest": {"eggs": 2}}]
--|{"id": 11, "notes": {"fish": 5}}|[11, {"fish": 5}]
--|{"id": 12, "notes": {}}|[12, {}]
--|{"id": 13, "notes": null}|[13]
--|{"id": 14, "notes": {"fish": null, "path": [1, 2]}}|[14, {"fish": null, "path": [1, 2]}]
--|{"id": 15, "notes": {"nest": {"eggs": 0}}}|[15, {"nest": {"eggs": 0}}]
--|{"id": 16, "notes": {"fish": 1}}|[16, {"fish": 1}]
--|{"id": 17, "notes": [1, "two"]}|[17, [1, "two"]]

SELECT JSON_ARRAYAGG(parent ORDER BY id), JSON_ARRAYAGG(parent ORDER BY id NULL ON NULL RETURNING jsonb) FILTER (WHERE active), JSON_OBJECTAGG(id: region ABSENT ON NULL RETURNING jsonb) FROM sites;
--|[json_arrayagg json, json_arrayagg jsonb, json_objectagg jsonb]
--|[1, 2, 2, 5]|[null, 1, null]|{"1": "SCO", "2": "ENG", "3": "WA ", "4": "ENG", "6": "WA "}

SELECT JSON_OBJECTAGG(site: id WITH UNIQUE KEYS) FROM birds WHERE site = 1;
--|error 22030

SELECT id, JSON_EXISTS(notes, '$.nest'), JSON_VALUE(notes, '$.fish'), JSON_VALUE(notes, '$.nest'), JSON_QUERY(notes, '$.nest'), JSON_QUERY(notes, '$.path[*]'), JSON_QUERY(notes, '$.path[*]' WITH WRAPPER) FROM birds;
--|[id int8, json_exists bool, json_value text, json_value text, json_query jsonb, json_query jsonb, json_query jsonb]
--|10|t|3|NULL|{"eggs": 2}|NULL|NULL
--|11|f|5|NULL|NULL|NULL|NULL
--|12|f|NULL|NULL|NULL|NULL|NULL
--|13|NULL|NULL|NULL|NULL|NULL|NULL
--|14|f|NULL|NULL|NULL|NULL|[1, 2]
--|15|t|NULL|NULL|{"eggs": 0}|NULL|NULL
--|16|f|1|NULL|NULL|NULL|NULL
--|17|f|NULL|NULL|NULL|NULL|NULL

SELECT JSON_VALUE('{"a": "x"}', '$.a' RETURNING int), JSON_VALUE('{"a": "2024-01-02"}', '$.a' RETURNING date), JSON_VALUE('true', '$'), JSON_VALUE('1.25', '$' RETURNING numeric(3,1));
--|[json_value int4, json_value date, json_value text, json_value numeric]
--|NULL|2024-01-02|t|1.3

SELECT id, JSON_EXISTS(notes, 'strict $.nest') FROM birds WHERE notes IS NOT NULL;
--|[id int8, json_exists bool]
--|10|t
--|11|f
--|12|f
--|14|f
--|15|t
--|16|f
--|17|f

SELECT JSON('{"a": 1}'), JSON_SCALAR(1), JSON_SCALAR('a'), JSON_SERIALIZE('{"a":  1}');
--|[json json, json_scalar json, json_scalar json, json_serialize text]
--|{"a": 1}|1|"a"|{"a":  1}

SELECT JSON_VALUE('[1,2]','$[*]' ERROR ON ERROR);
--|error 22034

SELECT JSON_VALUE('[1,2]','$' ERROR ON ERROR);
--|error 2203F

SELECT JSON_VALUE('[1,2]','$.a' ERROR ON EMPTY);
--|error 22035

SELECT JSON_VALUE('[1,2]','$.a' ERROR ON ERROR);
--|[json_value text]
--|NULL

SELECT JSON_VALUE('"a"','$' RETURNING int ERROR ON ERROR);
--|error 22P02

SELECT JSON_VALUE('1','$x');
--|error 42704

SELECT JSON_VALUE('1','$' TRUE ON ERROR);
--|error 42601

SELECT JSON_VALUE('1','$' WITH WRAPPER);
--|error 42601

SELECT JSON_VALUE('1','$' NULL ON ERROR NULL ON EMPTY);
--|error 42601

SELECT JSON_VALUE(1,'$');
--|error 42846

SELECT JSON_VALUE('{','$');
--|error 22P02

SELECT JSON_VALUE(NULL,'$' DEFAULT 1 ON EMPTY), JSON_VALUE('1',NULL), JSON_VALUE('1' FORMAT json,'$'::text), JSON_VALUE('1'::json, '$ + $"X"' PASSING 1.5 AS "X");
--|[json_value text, json_value text, json_value text, json_value text]
--|NULL|NULL|1|2.5

SELECT JSON_EXISTS('1','strict $.a' ERROR ON ERROR);
--|error 2203A

SELECT JSON_EXISTS('1','strict $.a' TRUE ON ERROR), JSON_EXISTS('1','strict $.a' UNKNOWN ON ERROR), JSON_EXISTS('1','strict $.a'), JSON_EXISTS('"2024-01-02"','$ ? (@.datetime() > $d)' PASSING date '2024-01-01' AS d), JSON_EXISTS('"a"','$ ? (@ == $s)' PASSING 'a' AS s), JSON_QUERY('1','$s' PASSING '{"a":1}' FORMAT json AS s);
--|[json_exists bool, json_exists bool, json_exists bool, json_exists bool, json_exists bool, json_query jsonb]
--|t|NULL|f|t|t|{"a": 1}

SELECT JSON_QUERY('"a"','$' WITH WRAPPER OMIT QUOTES);
--|error 42601

SELECT JSON_QUERY('[1,2]','$[*]' ERROR ON ERROR);
--|error 22034

SELECT JSON_VALUE('"2024-01-02T10:00:00+02"','$.datetime()'), JSON_VALUE('"2024-01-02"','$.date()' RETURNING date);
--|[json_value text, json_value date]
--|2024-01-02 08:00:00+00|2024-01-02

SELECT * FROM JSON_TABLE('[{"a":1,"b":[1,2],"c":[{"d":[7,8]},{}]},{"a":"x"},{"b":[3]}]','$[*]' AS root COLUMNS (NESTED PATH '$.b[*]' AS bs COLUMNS (bn FOR ORDINALITY, b int PATH '$'), id FOR ORDINALITY, a int DEFAULT -1 ON ERROR, NESTED '$.c[*]' COLUMNS (c jsonb PATH '$', NESTED '$.d[*]' COLUMNS (d text PATH '$')), has_b bool EXISTS PATH '$.b', hb int EXISTS PATH '$.b', ht text EXISTS PATH '$.b', bj text FORMAT json PATH '$.b', ba int[] PATH '$.b', w jsonb PATH '$.b[*]' WITH WRAPPER));
--|[id int4, a int4, has_b bool, hb int4, ht text, bj text, ba _int4, w jsonb, bn int4, b int4, c jsonb, d text]
--|1|1|t|1|true|[1, 2]|{1,2}|[1, 2]|1|1|NULL|NULL
--|1|1|t|1|true|[1, 2]|{1,2}|[1, 2]|2|2|NULL|NULL
--|1|1|t|1|true|[1, 2]|{1,2}|[1, 2]|NULL|NULL|{"d": [7, 8]}|7
--|1|1|t|1|true|[1, 2]|{1,2}|[1, 2]|NULL|NULL|{"d": [7, 8]}|8
--|1|1|t|1|true|[1, 2]|{1,2}|[1, 2]|NULL|NULL|{}|NULL
--|2|-1|f|0|false|NULL|NULL|NULL|NULL|NULL|NULL|NULL
--|3|NULL|t|1|true|[3]|{3}|[3]|1|3|NULL|NULL

SELECT JSON_TABLE.* FROM JSON_TABLE('[1,5,9]','$[*] ? (@ > $m)' PASSING 2 AS m COLUMNS (v int PATH '$', s int PATH '$ + $m'));
--|[v int4, s int4]
--|5|7
--|9|11

SELECT * FROM JSON_TABLE('1','strict $.a' COLUMNS (v int) ERROR ON ERROR);
--|error 2203A

SELECT * FROM JSON_TABLE('{"v":"x"}','$' COLUMNS (v int) ERROR ON ERROR);
--|[v int4]
--|NULL

SELECT * FROM JSON_TABLE('1','strict $.a' COLUMNS (v int) EMPTY ON ERROR) t(x);
--|[x int4]

SELECT * FROM JSON_TABLE('1','$' COLUMNS (v int, v text));
--|error 42712

SELECT * FROM JSON_TABLE('1','$' COLUMNS (v int ERROR ON EMPTY));
--|error 22035

SELECT JSON_OBJECT('a':1,'a':2 WITH UNIQUE KEYS);
--|error 22030

SELECT JSON_OBJECT(NULL:1);
--|error 22004

SELECT JSON_OBJECT('a':1 RETURNING text FORMAT json), JSON_SERIALIZE('{}' RETURNING bytea), JSON_ARRAYAGG('1' FORMAT json);
--|[json_object text, json_serialize bytea, json_arrayagg json]
--|{"a" : 1}|\x7b7d|[1]

SELECT JSON_SCALAR(1,2);
--|error 42601

SELECT JSON_QUERY('null','$' RETURNING text), JSON_QUERY('null','$' RETURNING int), JSON_QUERY('1.5','$' RETURNING int), JSON_QUERY('true','$' RETURNING bool), JSON_QUERY('null','$' RETURNING int[]);
--|[json_query text, json_query int4, json_query int4, json_query bool, json_query _int4]
--|null|NULL|NULL|t|NULL

SELECT j->'a', j->>'a', j->>'b', j#>>'{c,1}', j->'c'->0, json_typeof(j->'d') FROM (SELECT ' { "a" : "x\"y" , "b":"é", "c":[ {"k":"]"} , 1e3 ],"d":null, "\u0061":"z\n" } '::json j) s;
--|[?column? json, ?column? text, ?column? text, ?column? text, ?column? json, json_typeof text]
--|"z\n"|z\n|é|1e3|{"k":"]"}|null

SELECT id, JSON_VALUE(notes, '$.fish' RETURNING int DEFAULT 0 ON EMPTY), JSON_QUERY(notes, '$.path[*]' WITH CONDITIONAL WRAPPER EMPTY OBJECT ON EMPTY), JSON_EXISTS(notes, 'strict $.nest' TRUE ON ERROR) FROM birds WHERE notes IS NOT NULL;
--|[id int8, json_value int4, json_query jsonb, json_exists bool]
--|10|3|{}|t
--|11|5|{}|t
--|12|0|{}|t
--|14|NULL|[1, 2]|t
--|15|0|{}|t
--|16|1|{}|t
--|17|0|{}|t

SELECT id, JSON_VALUE(notes, '$.path[$i]' PASSING age % 2 AS i), JSON_QUERY(notes, '$[1]' RETURNING text OMIT QUOTES) FROM birds WHERE notes IS NOT NULL;
--|[id int8, json_value text, json_query text]
--|10|NULL|NULL
--|11|NULL|NULL
--|12|NULL|NULL
--|14|1|NULL
--|15|NULL|NULL
--|16|NULL|NULL
--|17|NULL|two

SELECT JSON_VALUE('1', '$' DEFAULT id ON ERROR) FROM birds;
--|error 42804

SELECT b.id, t.* FROM birds b LEFT JOIN LATERAL JSON_TABLE(notes, '$' COLUMNS (fish int, eggs int PATH '$.nest.eggs', NESTED '$.path[*]' COLUMNS (n FOR ORDINALITY, step text PATH '$'))) t ON TRUE;
--|[id int8, fish int4, eggs int4, n int4, step text]
--|10|3|2|NULL|NULL
--|11|5|NULL|NULL|NULL
--|12|NULL|NULL|NULL|NULL
--|13|NULL|NULL|NULL|NULL
--|14|NULL|NULL|1|1
--|14|NULL|NULL|2|2
--|15|NULL|0|NULL|NULL
--|16|1|NULL|NULL|NULL
--|17|NULL|NULL|NULL|NULL

SELECT JSON_ARRAY(SELECT id FROM sites ORDER BY id DESC), JSON_ARRAY(SELECT notes FROM birds WHERE id = 11), JSON_ARRAY(SELECT id FROM nothing), JSON_ARRAY(NULL), JSON_OBJECT('a': '[1]' FORMAT json, 'b': NULL ABSENT ON NULL WITH UNIQUE KEYS);
--|[json_array json, json_array jsonb, json_array json, json_array json, json_object json]
--|[6, 5, 4, 3, 2, 1]|[{"fish": 5}]|NULL|[]|{"a" : [1]}

SELECT x FROM jsonb_array_elements('[[], null, 1, "a", true, {}, [0], [[]], [null]]') x ORDER BY x;
--|[x jsonb]
--|[]
--|null
--|"a"
--|1
--|true
--|[null]
--|[0]
--|[[]]
--|{}

SELECT JSON_OBJECT('a': 1 RETURNING varchar(3));
--|error 22001

SELECT JSON_VALUE(notes, '$.fish'), JSON_OBJECT('n': count(*)) FROM birds GROUP BY JSON_VALUE(notes, '$.fish');
--|[json_value text, json_object json]
--|1|{"n" : 1}
--|3|{"n" : 1}
--|5|{"n" : 1}
--|NULL|{"n" : 5}
