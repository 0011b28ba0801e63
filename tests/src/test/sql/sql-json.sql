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
