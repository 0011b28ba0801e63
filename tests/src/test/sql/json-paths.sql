SELECT '$'::jsonpath AS a,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$','{"x":2}') AS b,
       'strict $.a.b'::jsonpath AS c,
       '$.a[*]'::jsonpath AS d,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a[*]','{"x":2}') AS e;
--|[a jsonpath, b jsonb, c jsonpath, d jsonpath, e jsonb]
--|$|[{"a": [1, 2, 3], "n": -2.5, "o": {"k": {"k": 1}}, "s": "hello", "z": null}]|strict $."a"."b"|$."a"[*]|[1, 2, 3]

SELECT '$.a[0,2]'::jsonpath AS a,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a[0,2]','{"x":2}') AS b,
       '$.a[1 to last]'::jsonpath AS c,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a[1 to last]','{"x":2}') AS d,
       '$.a[last - 1]'::jsonpath AS e;
--|[a jsonpath, b jsonb, c jsonpath, d jsonb, e jsonpath]
--|$."a"[0,2]|[1, 3]|$."a"[1 to last]|[2, 3]|$."a"[last - 1]

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a[last - 1]','{"x":2}') AS a,
       'strict $.a[9]'::jsonpath AS b,
       '$.*'::jsonpath AS c,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.*','{"x":2}') AS d,
       '$.**'::jsonpath AS e;
--|[a jsonb, b jsonpath, c jsonpath, d jsonb, e jsonpath]
--|[2]|strict $."a"[9]|$.*|[[1, 2, 3], -2.5, {"k": {"k": 1}}, "hello", null]|$.**

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.**','{"x":2}') AS a,
       '$.**{1}'::jsonpath AS b,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.**{1}','{"x":2}') AS c,
       '$.**{2 to last}'::jsonpath AS d,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.**{2 to last}','{"x":2}') AS e;
--|[a jsonb, b jsonpath, c jsonb, d jsonpath, e jsonb]
--|[{"a": [1, 2, 3], "n": -2.5, "o": {"k": {"k": 1}}, "s": "hello", "z": null}, [1, 2, 3], 1, 2, 3, -2.5, {"k": {"k": 1}}, {"k": 1}, 1, "hello", null]|$.**{1}|[[1, 2, 3], -2.5, {"k": {"k": 1}}, "hello", null]|$.**{2 to last}|[1, 2, 3, {"k": 1}, 1]

SELECT '$.**{last}'::jsonpath AS a,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.**{last}','{"x":2}') AS b,
       'strict $.**.k'::jsonpath AS c,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','strict $.**.k','{"x":2}') AS d,
       '$.**.k'::jsonpath AS e;
--|[a jsonpath, b jsonb, c jsonpath, d jsonb, e jsonpath]
--|$.**{last}|[1, 2, 3, -2.5, 1, "hello", null]|strict $.**."k"|[{"k": 1}, 1]|$.**."k"

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.**.k','{"x":2}') AS a,
       '$.a ? (@ > 1 && @ < 3 || @ == 3)'::jsonpath AS b,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a ? (@ > 1 && @ < 3 || @ == 3)','{"x":2}') AS c,
       '$.a[*] ? (!(@ == 2))'::jsonpath AS d,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a[*] ? (!(@ == 2))','{"x":2}') AS e;
--|[a jsonb, b jsonpath, c jsonb, d jsonpath, e jsonb]
--|[{"k": 1}, 1]|$."a"?(@ > 1 && @ < 3 || @ == 3)|[2, 3]|$."a"[*]?(!(@ == 2))|[1, 3]

SELECT '$.o ? (exists(@.k)).k'::jsonpath AS a,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.o ? (exists(@.k)).k','{"x":2}') AS b,
       '$.a[*] ? ((@ > "x") is unknown)'::jsonpath AS c,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a[*] ? ((@ > "x") is unknown)','{"x":2}') AS d,
       '$.s ? (@ like_regex "^H.l" flag "i")'::jsonpath AS e;
--|[a jsonpath, b jsonb, c jsonpath, d jsonb, e jsonpath]
--|$."o"?(exists (@."k"))."k"|[{"k": 1}]|$."a"[*]?((@ > "x") is unknown)|[1, 2, 3]|$."s"?(@ like_regex "^H.l" flag "i")

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.s ? (@ like_regex "^H.l" flag "i")','{"x":2}') AS a,
       '$.s ? (@ starts with "he")'::jsonpath AS b,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.s ? (@ starts with "he")','{"x":2}') AS c,
       '$.a[0] + 2 * 3'::jsonpath AS d,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a[0] + 2 * 3','{"x":2}') AS e;
--|[a jsonb, b jsonpath, c jsonb, d jsonpath, e jsonb]
--|["hello"]|$."s"?(@ starts with "he")|["hello"]|($."a"[0] + 2 * 3)|[7]

SELECT '(1 + 2) * 3'::jsonpath AS a,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','(1 + 2) * 3','{"x":2}') AS b,
       '-$.a'::jsonpath AS c,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','-$.a','{"x":2}') AS d,
       '$.a + 1'::jsonpath AS e;
--|[a jsonpath, b jsonb, c jsonpath, d jsonb, e jsonpath]
--|((1 + 2) * 3)|[9]|(-$."a")|[-1, -2, -3]|($."a" + 1)

SELECT '1 / 0'::jsonpath AS a,
       '7 % 2'::jsonpath AS b,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','7 % 2','{"x":2}') AS c,
       '$.a.size()'::jsonpath AS d,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a.size()','{"x":2}') AS e;
--|[a jsonpath, b jsonpath, c jsonb, d jsonpath, e jsonb]
--|(1 / 0)|(7 % 2)|[1]|$."a".size()|[3]

SELECT '$.*.type()'::jsonpath AS a,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.*.type()','{"x":2}') AS b,
       '$.n.floor()'::jsonpath AS c,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.n.floor()','{"x":2}') AS d,
       '$.n.abs().ceiling()'::jsonpath AS e;
--|[a jsonpath, b jsonb, c jsonpath, d jsonb, e jsonpath]
--|$.*.type()|["array", "number", "object", "string", "null"]|$."n".floor()|[-3]|$."n".abs().ceiling()

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.n.abs().ceiling()','{"x":2}') AS a,
       '$.s.double()'::jsonpath AS b,
       '"1.5".double()'::jsonpath AS c,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','"1.5".double()','{"x":2}') AS d,
       '$.o.keyvalue()'::jsonpath AS e;
--|[a jsonb, b jsonpath, c jsonpath, d jsonb, e jsonpath]
--|[3]|$."s".double()|"1.5".double()|[1.5]|$."o".keyvalue()

SELECT '$.n.integer()'::jsonpath AS a,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.n.integer()','{"x":2}') AS b,
       '$.n.string()'::jsonpath AS c,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.n.string()','{"x":2}') AS d,
       '$.n.decimal(2,0)'::jsonpath AS e;
--|[a jsonpath, b jsonb, c jsonpath, d jsonb, e jsonpath]
--|$."n".integer()|[-3]|$."n".string()|["-2.5"]|$."n".decimal(2,0)

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.n.decimal(2,0)','{"x":2}') AS a,
       '"yes".boolean()'::jsonpath AS b,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','"yes".boolean()','{"x":2}') AS c,
       '$.a[*] > 2'::jsonpath AS d,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a[*] > 2','{"x":2}') AS e;
--|[a jsonb, b jsonpath, c jsonb, d jsonpath, e jsonb]
--|[-3]|"yes".boolean()|[true]|($."a"[*] > 2)|[true]

SELECT '$.z == null'::jsonpath AS a,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.z == null','{"x":2}') AS b,
       '$x'::jsonpath AS c,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$x','{"x":2}') AS d,
       '$.a[*] ? (@ >= $x)'::jsonpath AS e;
--|[a jsonpath, b jsonb, c jsonpath, d jsonb, e jsonpath]
--|($."z" == null)|[true]|$"x"|[2]|$."a"[*]?(@ >= $"x")

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a[*] ? (@ >= $x)','{"x":2}') AS a,
       '$y'::jsonpath AS b,
       '$."a"'::jsonpath AS c,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$."a"','{"x":2}') AS d,
       '1.5e1'::jsonpath AS e;
--|[a jsonb, b jsonpath, c jsonpath, d jsonb, e jsonpath]
--|[2, 3]|$"y"|$."a"|[[1, 2, 3]]|15

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','1.5e1','{"x":2}') AS a,
       '.5'::jsonpath AS b,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','.5','{"x":2}') AS c,
       '$.a[1.7]'::jsonpath AS d,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a[1.7]','{"x":2}') AS e;
--|[a jsonb, b jsonpath, c jsonb, d jsonpath, e jsonb]
--|[15]|0.5|[0.5]|$."a"[1.7]|[2]

SELECT '$[0].s'::jsonpath AS a,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$[0].s','{"x":2}') AS b,
       '$.a.k'::jsonpath AS c,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a.k','{"x":2}') AS d,
       'true'::jsonpath AS e;
--|[a jsonpath, b jsonb, c jsonpath, d jsonb, e jsonpath]
--|$[0]."s"|["hello"]|$."a"."k"|[]|true

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','true','{"x":2}') AS a,
       '$.a[*] ? (@ <> 1)'::jsonpath AS b,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a[*] ? (@ <> 1)','{"x":2}') AS c,
       '$.a ? (@ == 1) ? (@ > 0)'::jsonpath AS d,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a ? (@ == 1) ? (@ > 0)','{"x":2}') AS e;
--|[a jsonb, b jsonpath, c jsonb, d jsonpath, e jsonb]
--|[true]|$."a"[*]?(@ != 1)|[2, 3]|$."a"?(@ == 1)?(@ > 0)|[1]

SELECT 'lax $.size'::jsonpath AS a,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','lax $.size','{"x":2}') AS b,
       'exists($.q)'::jsonpath AS c,
       jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','exists($.q)','{"x":2}') AS d;
--|[a jsonpath, b jsonb, c jsonpath, d jsonb]
--|$."size"|[]|exists ($."q")|[false]

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$ ? (@.a)','{"x":2}');
--|error 42601

SELECT '@'::jsonpath;
--|error 42601

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$y','{"x":2}');
--|error 42704

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a[','{"x":2}');
--|error 42601

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','strict $.a.b','{"x":2}');
--|error 2203A

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','strict $.a[9]','{"x":2}');
--|error 22033

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.s.double()','{"x":2}');
--|error 22036

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','last','{"x":2}');
--|error 42601

SELECT jsonb_path_query_array('{"a":[1,2,3],"o":{"k":{"k":1}},"s":"hello","n":-2.5,"z":null}','$.a + 1','{"x":2}');
--|error 22038

SELECT '$ ? (@.a)'::jsonpath;
--|error 42601

SELECT x, jsonb_path_query(x,'$.datetime()'), jsonb_path_query(x,'$.datetime().type()'), jsonb_path_query(x,'$.datetime().string()') FROM jsonb_array_elements('["2024-01-02","10:11:12","10:11:12.5+02","2024-01-02 10:11:12","2024-01-02T10:11:12.123-05:30","2024-01-02T10:11:12Z"]') x;
--|[x jsonb, jsonb_path_query jsonb, jsonb_path_query jsonb, jsonb_path_query jsonb]
--|"10:11:12"|"10:11:12"|"time without time zone"|"10:11:12"
--|"10:11:12.5+02"|"10:11:12.5+02:00"|"time with time zone"|"10:11:12.5+02:00"
--|"2024-01-02 10:11:12"|"2024-01-02T10:11:12"|"timestamp without time zone"|"2024-01-02T10:11:12"
--|"2024-01-02"|"2024-01-02"|"date"|"2024-01-02"
--|"2024-01-02T10:11:12.123-05:30"|"2024-01-02T10:11:12.123-05:30"|"timestamp with time zone"|"2024-01-02T10:11:12.123-05:30"
--|"2024-01-02T10:11:12Z"|"2024-01-02T10:11:12+00:00"|"timestamp with time zone"|"2024-01-02T10:11:12+00:00"

SELECT x, jsonb_path_query_first_tz(x,'$.date()','{}',TRUE), jsonb_path_query_first_tz(x,'$.time(0)','{}',TRUE), jsonb_path_query_first_tz(x,'$.time_tz()','{}',TRUE), jsonb_path_query_first_tz(x,'$.timestamp(1)','{}',TRUE), jsonb_path_query_first_tz(x,'$.timestamp_tz()','{}',TRUE) FROM jsonb_array_elements('["2024-01-02","10:11:12","10:11:12.5+02","2024-01-02 10:11:12","2024-01-02T22:11:12.173-05:30",1,"x"]') x;
--|[x jsonb, jsonb_path_query_first_tz jsonb, jsonb_path_query_first_tz jsonb, jsonb_path_query_first_tz jsonb, jsonb_path_query_first_tz jsonb, jsonb_path_query_first_tz jsonb]
--|"10:11:12"|NULL|"10:11:12"|"10:11:12+00:00"|NULL|NULL
--|"10:11:12.5+02"|NULL|"10:11:13"|"10:11:12.5+02:00"|NULL|NULL
--|"2024-01-02 10:11:12"|"2024-01-02"|"10:11:12"|NULL|"2024-01-02T10:11:12"|"2024-01-02T10:11:12+00:00"
--|"2024-01-02"|"2024-01-02"|NULL|NULL|"2024-01-02T00:00:00"|"2024-01-02T00:00:00+00:00"
--|"2024-01-02T22:11:12.173-05:30"|"2024-01-03"|"03:41:12"|"03:41:12.173+00:00"|"2024-01-03T03:41:12.2"|"2024-01-02T22:11:12.173-05:30"
--|"x"|NULL|NULL|NULL|NULL|NULL
--|1|NULL|NULL|NULL|NULL|NULL

SELECT jsonb_path_query('"2024-01-02"','$.timestamp_tz()');
--|error 0A000

SELECT jsonb_path_query('"2024-13-02"','$.datetime()');
--|error 22031

SELECT jsonb_path_query('"10:11"','$.datetime()');
--|error 22031

SELECT jsonb_path_query('"02/01/2024"','$.datetime("DD/MM/YYYY")'), jsonb_path_query('"10:11 +03"','$.datetime("HH24:MI TZH")'), jsonb_path_query('"2024-01-02 10"','$.datetime("YYYY-MM-DD HH24")');
--|[jsonb_path_query jsonb, jsonb_path_query jsonb, jsonb_path_query jsonb]
--|"2024-01-02"|"10:11:00+03:00"|"2024-01-02T10:00:00"

SELECT jsonb_path_query('"02/01/2024 x"','$.datetime("DD/MM/YYYY")');
--|error 22007

SELECT jsonb_path_query_array('["2024-01-02","2024-01-02 10:00:00","2023-01-01","10:00:00","x"]','$[*] ? (@.datetime() >= "2024-01-02".datetime())'), jsonb_path_match('"2024-01-02"','$.datetime() == $'), '$.datetime("HH24").time(2).date()'::jsonpath;
--|[jsonb_path_query_array jsonb, jsonb_path_match bool, jsonpath jsonpath]
--|["2024-01-02", "2024-01-02 10:00:00"]|NULL|$.datetime("HH24").time(2).date()

SELECT jsonb_path_match('"2024-01-02"','$.datetime() < "2024-01-02 10:00:00+01".datetime()');
--|error 0A000

SELECT jsonb_path_match_tz('"2024-01-02"','$.datetime() < "2024-01-02 10:00:00+01".datetime()');
--|[jsonb_path_match_tz bool]
--|t
