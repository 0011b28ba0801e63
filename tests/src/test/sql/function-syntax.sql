SELECT format('%s|%5s|%-5s|%L|%I|%%',1,'a','b','c''d','E f');
--|[format text]
--|1|    a|b    |'c''d'|"E f"|%

SELECT format('%2$s %1$s %s',1,2);
--|[format text]
--|2 1 2

SELECT format('%L %s',null,null);
--|[format text]
--|NULL 

SELECT format('%s %s',variadic array[1,2]);
--|[format text]
--|1 2

SELECT format('%s',true);
--|[format text]
--|t

SELECT concat(variadic array[1,null,2]);
--|[concat text]
--|12

SELECT concat_ws(',',1,null,'',2);
--|[concat_ws text]
--|1,,2

SELECT concat_ws(null,1);
--|[concat_ws text]
--|NULL

SELECT concat('a'::char(3),1);
--|[concat text]
--|a  1

SELECT num_nulls(1,null);
--|[num_nulls int4]
--|1

SELECT parse_ident('"A b".C');
--|[parse_ident _text]
--|{"A b",c}

SELECT parse_ident('a.b()',false);
--|[parse_ident _text]
--|{a,b}

SELECT unistr('d\0061t\+000061\u0061\\');
--|[unistr text]
--|dataa\

SELECT quote_literal(E'a\\b');
--|[quote_literal text]
--|E'a\\b'

SELECT quote_literal(4.5);
--|[quote_literal text]
--|'4.5'

SELECT quote_nullable(true);
--|[quote_nullable text]
--|'true'

SELECT encode(repeat('x',57)::bytea,'base64');
--|[encode text]
--|eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4\n

SELECT encode(repeat('x',100)::bytea,'base64');
--|[encode text]
--|eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4\neHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eA==

SELECT to_json(array[[1,2],[3,4]]);
--|[to_json json]
--|[[1,2],[3,4]]

SELECT array_to_json(array[[1,2],[3,4]],true);
--|[array_to_json json]
--|[[1,2],\n [3,4]]

SELECT row_to_json(row(1,'a',array[1.5],row(true)),true);
--|[row_to_json json]
--|{"f1":1,\n "f2":"a",\n "f3":[1.5],\n "f4":{"f1":true}}

SELECT to_json(timestamptz '2024-01-01 00:00:00.5');
--|[to_json json]
--|"2024-01-01T00:00:00.5+00:00"

SELECT to_json(timestamp '0001-01-01 BC');
--|[to_json json]
--|"0001-01-01T00:00:00 BC"

SELECT to_jsonb('NaN'::float8);
--|[to_jsonb jsonb]
--|"NaN"

SELECT to_json(1e20::float8);
--|[to_json json]
--|1e+20

SELECT to_jsonb(1e20::float8);
--|[to_jsonb jsonb]
--|100000000000000000000

SELECT to_json(interval '1 day');
--|[to_json json]
--|"1 day"

SELECT json_build_object(1,2,true,null);
--|[json_build_object json]
--|{"1" : 2, "true" : null}

SELECT jsonb_pretty('{"a":[1,{"b":[]}],"c":{}}');
--|[jsonb_pretty text]
--|{\n    "a": [\n        1,\n        {\n            "b": [\n            ]\n        }\n    ],\n    "c": {\n    }\n}

SELECT (select json_agg(t) from (values (1,'a'),(2,null)) t(x,y));
--|[json_agg json]
--|[{"x":1,"y":"a"}, \n {"x":2,"y":null}]

SELECT (select json_object_agg(x,y) from (values (1,'a'),(2,null)) t(x,y));
--|[json_object_agg json]
--|{ "1" : "a", "2" : null }

SELECT (select json_agg(x) from (values (array[1]),(null),(array[2])) t(x));
--|[json_agg json]
--|[[1], null, \n [2]]

SELECT * from json_to_record('{"a":1,"b":[1,2],"c":{"x":1},"d":"2024-01-01","e":[[1],[2]],"f":"s"}') as t(a int,b int[],c json,d date,e int[],f jsonb,g text);
--|[a int4, b _int4, c json, d date, e _int4, f jsonb, g text]
--|1|{1,2}|{"x":1}|2024-01-01|{{1},{2}}|"s"|NULL

SELECT '{"a":1,"a":2}' is json with unique keys;
--|[?column? bool]
--|f

SELECT '[1' is json;
--|[?column? bool]
--|f

SELECT greatest(1,null,2.5);
--|[greatest numeric]
--|2.5

SELECT least('b','a');
--|[least text]
--|a

SELECT (array[[1,2],[3,4]])[2:][:1];
--|[array _int4]
--|{{3}}

SELECT (array[1,2,3])[0:9];
--|[array _int4]
--|{1,2,3}

SELECT (array[1,2,3])[3:1];
--|[array _int4]
--|{}

SELECT array[null::int[]];
--|[array _int4]
--|{}

SELECT 1 = any(array[2,null]);
--|[?column? bool]
--|NULL

SELECT null = all('{}'::int[]);
--|[?column? bool]
--|t

SELECT array[1.5,2.5]::int[];
--|[array _int4]
--|{2,3}

SELECT array['abc']::varchar(2)[];
--|[array _varchar]
--|{ab}

SELECT row(1,'a "b"',null,'')::text;
--|[row text]
--|(1,"a ""b""",,"")

SELECT array[row(1,'a b')];
--|[array _record]
--|{"(1,\"a b\")"}

SELECT (select percentile_disc(array[0,.5,1]) within group (order by x desc) from generate_series(1,10) x);
--|[percentile_disc _int4]
--|{10,6,1}

SELECT (select mode() within group (order by x) from unnest(array[3,1,3,1,2]) x);
--|[mode int4]
--|1

SELECT (select (rank(2) within group (order by x desc), dense_rank(3) within group (order by x), percent_rank(2) within group (order by x), cume_dist(2) within group (order by x nulls first))::text from unnest(array[3,1,null,1,2]) x);
--|[row text]
--|(3,3,0.4,0.8333333333333334)

SELECT (select rank(1) within group (order by x) from generate_series(1,0) x);
--|[rank int8]
--|1

SELECT generate_series(9223372036854775806,9223372036854775807);
--|[generate_series int8]
--|9223372036854775806
--|9223372036854775807

SELECT generate_series(1.0,2,.5);
--|[generate_series numeric]
--|1.0
--|1.5
--|2.0

SELECT generate_series(timestamptz '2024-03-09','2024-03-11','1 day');
--|[generate_series timestamptz]
--|2024-03-09 00:00:00+00
--|2024-03-10 00:00:00+00
--|2024-03-11 00:00:00+00

SELECT generate_series(date '2024-01-01',date '2024-01-02','12 hours');
--|[generate_series timestamptz]
--|2024-01-01 00:00:00+00
--|2024-01-01 12:00:00+00
--|2024-01-02 00:00:00+00

SELECT exp(100.0);
--|[exp numeric]
--|26881171418161354484126255515800135873611118.8

SELECT exp(-50.123);
--|[exp numeric]
--|0.0000000000000000000001705523404724200

SELECT ln(1e-30);
--|[ln numeric]
--|-69.077552789821370520539743640531

SELECT ln(1.00000001);
--|[ln numeric]
--|0.000000009999999950000000

SELECT 2^0.5;
--|[?column? numeric]
--|1.4142135623730950

SELECT 1.0001^100000;
--|[?column? numeric]
--|22015.456048552199

SELECT sqrt(1e30);
--|[sqrt numeric]
--|1000000000000000.0

SELECT sqrt(0.0001);
--|[sqrt numeric]
--|0.01000000000000000

SELECT log(2.0,1024);
--|[log numeric]
--|10.0000000000000000

SELECT factorial(25);
--|[factorial numeric]
--|15511210043330985984000000

SELECT power(2,1000.0);
--|[power numeric]
--|10715086071862673209484250490600018105614048117055336074437503883703510511249361224931983788156958581275946729175531468251871452856923140435984577574698574803934567774824230985421074605062371141877954182153046474983581941267398767559165543946077062914571196477686542167660429831652624386837205668069376.0

SELECT cbrt(1000);
--|[cbrt float8]
--|10

SELECT cbrt(64);
--|[cbrt float8]
--|4

SELECT sind(30)+cosd(60)+tand(45);
--|[?column? float8]
--|2

SELECT setseed(0.5);
--|[setseed void]
--|

SELECT to_char(timestamptz '2024-07-01' at time zone 'UTC','TZ');
--|[to_char text]
--|

SELECT format('%s');
--|error 22023

SELECT format('%*s|%-*2$s|',3,'a');
--|error 22P02

SELECT array[array[1],null];
--|error 2202E

SELECT parse_ident('a.');
--|error 22023

SELECT (-8)^(1/3.0);
--|error 2201F

SELECT json_build_object('a');
--|error 22023

SELECT generate_series(1,2,0);
--|error 22023

SELECT format('%d',1);
--|error 22023

SELECT json_build_object(null,1);
--|error 22004

SELECT jsonb_build_object(null,1);
--|error 22023

SELECT (select percentile_cont(2) within group (order by x) from generate_series(1,3) x);
--|error 22003
