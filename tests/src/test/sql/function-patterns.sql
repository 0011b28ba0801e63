SELECT regexp_replace('abcd aab 12.5','a|ab|abc','<\1\&>','g') AS a,
       regexp_match('abcd aab 12.5','a|ab|abc') AS b,
       regexp_split_to_array('abcd aab 12.5','a|ab|abc') AS c,
       regexp_replace('abcd aab 12.5','(a|ab)(c|bcd)?','<\1\&>','g') AS d,
       regexp_match('abcd aab 12.5','(a|ab)(c|bcd)?') AS e;
--|[a text, b _text, c _text, d text, e _text]
--|<abc>d <a><ab> 12.5|{abc}|{"","d ",""," 12.5"}|<aabcd> <aa><abab> 12.5|{a,bcd}

SELECT regexp_split_to_array('abcd aab 12.5','(a|ab)(c|bcd)?') AS a,
       regexp_replace('abcd aab 12.5','a*?b?','<\1\&>','g') AS b,
       regexp_match('abcd aab 12.5','a*?b?') AS c,
       regexp_split_to_array('abcd aab 12.5','a*?b?') AS d,
       regexp_replace('abcd aab 12.5','.*?c.*','<\1\&>','g') AS e;
--|[a _text, b text, c _text, d _text, e text]
--|{""," ",""," 12.5"}|<>a<>b<>c<>d<> <>a<>a<>b<> <>1<>2<>.<>5<>|{""}|{a,b,c,d," ",a,a,b," ",1,2,.,5}|<abc>d aab 12.5

SELECT regexp_match('abcd aab 12.5','.*?c.*') AS a,
       regexp_split_to_array('abcd aab 12.5','.*?c.*') AS b,
       regexp_replace('abcd aab 12.5','(\w+)\s(\w+)','<\1\&>','g') AS c,
       regexp_match('abcd aab 12.5','(\w+)\s(\w+)') AS d,
       regexp_split_to_array('abcd aab 12.5','(\w+)\s(\w+)') AS e;
--|[a _text, b _text, c text, d _text, e _text]
--|{abc}|{"","d aab 12.5"}|<abcdabcd aab> 12.5|{abcd,aab}|{""," 12.5"}

SELECT regexp_replace('abcd aab 12.5','^$','<\1\&>','g') AS a,
       regexp_match('abcd aab 12.5','^$') AS b,
       regexp_split_to_array('abcd aab 12.5','^$') AS c,
       regexp_replace('abcd aab 12.5','$','<\1\&>','g') AS d,
       regexp_match('abcd aab 12.5','$') AS e;
--|[a text, b _text, c _text, d text, e _text]
--|abcd aab 12.5|NULL|{"abcd aab 12.5"}|abcd aab 12.5<>|{""}

SELECT regexp_split_to_array('abcd aab 12.5','$') AS a,
       regexp_replace('abcd aab 12.5','\d+','<\1\&>','g') AS b,
       regexp_match('abcd aab 12.5','\d+') AS c,
       regexp_split_to_array('abcd aab 12.5','\d+') AS d,
       regexp_replace('abcd aab 12.5','[[:alpha:]]+','<\1\&>','g') AS e;
--|[a _text, b text, c _text, d _text, e text]
--|{"abcd aab 12.5"}|abcd aab <12>.<5>|{12}|{"abcd aab ",.,""}|<abcd> <aab> 12.5

SELECT regexp_match('abcd aab 12.5','[[:alpha:]]+') AS a,
       regexp_split_to_array('abcd aab 12.5','[[:alpha:]]+') AS b,
       regexp_replace('abcd aab 12.5','[^a-c]','<\1\&>','g') AS c,
       regexp_match('abcd aab 12.5','[^a-c]') AS d,
       regexp_split_to_array('abcd aab 12.5','[^a-c]') AS e;
--|[a _text, b _text, c text, d _text, e _text]
--|{abcd}|{""," "," 12.5"}|abc<d>< >aab< ><1><2><.><5>|{d}|{abc,"",aab,"","","","",""}

SELECT regexp_replace('abcd aab 12.5','[]a]','<\1\&>','g') AS a,
       regexp_match('abcd aab 12.5','[]a]') AS b,
       regexp_split_to_array('abcd aab 12.5','[]a]') AS c,
       regexp_replace('abcd aab 12.5','[a\]]','<\1\&>','g') AS d,
       regexp_match('abcd aab 12.5','[a\]]') AS e;
--|[a text, b _text, c _text, d text, e _text]
--|<a>bcd <a><a>b 12.5|{a}|{"","bcd ","","b 12.5"}|<a>bcd <a><a>b 12.5|{a}

SELECT regexp_split_to_array('abcd aab 12.5','[a\]]') AS a,
       regexp_replace('abcd aab 12.5','[a-]','<\1\&>','g') AS b,
       regexp_match('abcd aab 12.5','[a-]') AS c,
       regexp_split_to_array('abcd aab 12.5','[a-]') AS d,
       regexp_replace('abcd aab 12.5','[\d.]+','<\1\&>','g') AS e;
--|[a _text, b text, c _text, d _text, e text]
--|{"","bcd ","","b 12.5"}|<a>bcd <a><a>b 12.5|{a}|{"","bcd ","","b 12.5"}|abcd aab <12.5>

SELECT regexp_match('abcd aab 12.5','[\d.]+') AS a,
       regexp_split_to_array('abcd aab 12.5','[\d.]+') AS b,
       regexp_replace('abcd aab 12.5','\mc','<\1\&>','g') AS c,
       regexp_match('abcd aab 12.5','\mc') AS d,
       regexp_split_to_array('abcd aab 12.5','\mc') AS e;
--|[a _text, b _text, c text, d _text, e _text]
--|{12.5}|{"abcd aab ",""}|abcd aab 12.5|NULL|{"abcd aab 12.5"}

SELECT regexp_replace('abcd aab 12.5','b\M','<\1\&>','g') AS a,
       regexp_match('abcd aab 12.5','b\M') AS b,
       regexp_split_to_array('abcd aab 12.5','b\M') AS c,
       regexp_replace('abcd aab 12.5','\y','<\1\&>','g') AS d,
       regexp_match('abcd aab 12.5','\y') AS e;
--|[a text, b _text, c _text, d text, e _text]
--|abcd aa<b> 12.5|{b}|{"abcd aa"," 12.5"}|<>abcd<> <>aab<> <>12<>.<>5<>|{""}

SELECT regexp_split_to_array('abcd aab 12.5','\y') AS a,
       regexp_replace('abcd aab 12.5','(.)\1','<\1\&>','g') AS b,
       regexp_match('abcd aab 12.5','(.)\1') AS c,
       regexp_split_to_array('abcd aab 12.5','(.)\1') AS d,
       regexp_replace('abcd aab 12.5','a{2}','<\1\&>','g') AS e;
--|[a _text, b text, c _text, d _text, e text]
--|{abcd," ",aab," ",12,.,5}|abcd <aaa>b 12.5|{a}|{"abcd ","b 12.5"}|abcd <aa>b 12.5

SELECT regexp_match('abcd aab 12.5','a{2}') AS a,
       regexp_split_to_array('abcd aab 12.5','a{2}') AS b,
       regexp_replace('abcd aab 12.5','a{,2}','<\1\&>','g') AS c,
       regexp_match('abcd aab 12.5','a{,2}') AS d,
       regexp_split_to_array('abcd aab 12.5','a{,2}') AS e;
--|[a _text, b _text, c text, d _text, e _text]
--|{aa}|{"abcd ","b 12.5"}|abcd aab 12.5|NULL|{"abcd aab 12.5"}

SELECT regexp_replace('abcd aab 12.5','(?i)ABC','<\1\&>','g') AS a,
       regexp_match('abcd aab 12.5','(?i)ABC') AS b,
       regexp_split_to_array('abcd aab 12.5','(?i)ABC') AS c,
       regexp_replace('abcd aab 12.5','(?=b).','<\1\&>','g') AS d,
       regexp_match('abcd aab 12.5','(?=b).') AS e;
--|[a text, b _text, c _text, d text, e _text]
--|<abc>d aab 12.5|{abc}|{"","d aab 12.5"}|a<b>cd aa<b> 12.5|{b}

SELECT regexp_split_to_array('abcd aab 12.5','(?=b).') AS a,
       regexp_replace('abcd aab 12.5','(?<!a)b','<\1\&>','g') AS b,
       regexp_match('abcd aab 12.5','(?<!a)b') AS c,
       regexp_split_to_array('abcd aab 12.5','(?<!a)b') AS d,
       regexp_replace('abcd aab 12.5','(?:ab)+','<\1\&>','g') AS e;
--|[a _text, b text, c _text, d _text, e text]
--|{a,"cd aa"," 12.5"}|abcd aab 12.5|NULL|{"abcd aab 12.5"}|<ab>cd a<ab> 12.5

SELECT regexp_match('abcd aab 12.5','(?:ab)+') AS a,
       regexp_split_to_array('abcd aab 12.5','(?:ab)+') AS b,
       regexp_replace('abcd aab 12.5','***=a.','<\1\&>','g') AS c,
       regexp_match('abcd aab 12.5','***=a.') AS d,
       regexp_split_to_array('abcd aab 12.5','***=a.') AS e;
--|[a _text, b _text, c text, d _text, e _text]
--|{ab}|{"","cd a"," 12.5"}|abcd aab 12.5|NULL|{"abcd aab 12.5"}

SELECT regexp_replace('abcd aab 12.5','(?x) a b #c','<\1\&>','g') AS a,
       regexp_match('abcd aab 12.5','(?x) a b #c') AS b,
       regexp_split_to_array('abcd aab 12.5','(?x) a b #c') AS c,
       regexp_replace('abcd aab 12.5','\x61','<\1\&>','g') AS d,
       regexp_match('abcd aab 12.5','\x61') AS e;
--|[a text, b _text, c _text, d text, e _text]
--|<ab>cd a<ab> 12.5|{ab}|{"","cd a"," 12.5"}|<a>bcd <a><a>b 12.5|{a}

SELECT regexp_split_to_array('abcd aab 12.5','\x61') AS a,
       regexp_replace('abcd aab 12.5','\u0061','<\1\&>','g') AS b,
       regexp_match('abcd aab 12.5','\u0061') AS c,
       regexp_split_to_array('abcd aab 12.5','\u0061') AS d,
       regexp_replace('abcd aab 12.5','.','<\1\&>','g') AS e;
--|[a _text, b text, c _text, d _text, e text]
--|{"","bcd ","","b 12.5"}|<a>bcd <a><a>b 12.5|{a}|{"","bcd ","","b 12.5"}|<a><b><c><d>< ><a><a><b>< ><1><2><.><5>

SELECT regexp_match('abcd aab 12.5','.') AS a,
       regexp_split_to_array('abcd aab 12.5','.') AS b,
       regexp_replace('abcd aab 12.5','é+','<\1\&>','g') AS c,
       regexp_match('abcd aab 12.5','é+') AS d,
       regexp_split_to_array('abcd aab 12.5','é+') AS e;
--|[a _text, b _text, c text, d _text, e _text]
--|{a}|{"","","","","","","","","","","","","",""}|abcd aab 12.5|NULL|{"abcd aab 12.5"}

SELECT regexp_replace('abcd aab 12.5','','<\1\&>','g') AS a,
       regexp_match('abcd aab 12.5','') AS b,
       regexp_split_to_array('abcd aab 12.5','') AS c,
       regexp_replace('abcd aab 12.5','a?','<\1\&>','g') AS d,
       regexp_match('abcd aab 12.5','a?') AS e;
--|[a text, b _text, c _text, d text, e _text]
--|<>a<>b<>c<>d<> <>a<>a<>b<> <>1<>2<>.<>5<>|{""}|{a,b,c,d," ",a,a,b," ",1,2,.,5}|<a><>b<>c<>d<> <a><a><>b<> <>1<>2<>.<>5<>|{a}

SELECT regexp_split_to_array('abcd aab 12.5','a?') AS a,
       regexp_replace('abcd aab 12.5','(x)?b','<\1\&>','g') AS b,
       regexp_match('abcd aab 12.5','(x)?b') AS c,
       regexp_split_to_array('abcd aab 12.5','(x)?b') AS d,
       regexp_split_to_array('abcd aab 12.5','(a*)*') AS e;
--|[a _text, b text, c _text, d _text, e _text]
--|{"",b,c,d," ","",b," ",1,2,.,5}|a<b>cd aa<b> 12.5|{NULL}|{a,"cd aa"," 12.5"}|{"",b,c,d," ",b," ",1,2,.,5}

SELECT regexp_replace('abcd aab 12.5','(a*)+b','<\1\&>','g') AS a,
       regexp_match('abcd aab 12.5','(a*)+b') AS b,
       regexp_split_to_array('abcd aab 12.5','(a*)+b') AS c,
       regexp_replace('abcd aab 12.5','(?n)^b','<\1\&>','g') AS d,
       regexp_match('abcd aab 12.5','(?n)^b') AS e;
--|[a text, b _text, c _text, d text, e _text]
--|<ab>cd <aab> 12.5|{""}|{"","cd "," 12.5"}|abcd aab 12.5|NULL

SELECT regexp_split_to_array('abcd aab 12.5','(?n)^b') AS a,
       regexp_replace('abcd aab 12.5','c$','<\1\&>','g') AS b,
       regexp_match('abcd aab 12.5','c$') AS c,
       regexp_split_to_array('abcd aab 12.5','c$') AS d,
       regexp_replace('abcd aab 12.5','\s','<\1\&>','g') AS e;
--|[a _text, b text, c _text, d _text, e text]
--|{"abcd aab 12.5"}|abcd aab 12.5|NULL|{"abcd aab 12.5"}|abcd< >aab< >12.5

SELECT regexp_match('abcd aab 12.5','\s') AS a,
       regexp_split_to_array('abcd aab 12.5','\s') AS b,
       regexp_replace('abcd aab 12.5','(.*?)(\d+)(.*)','<\1\&>','g') AS c,
       regexp_match('abcd aab 12.5','(.*?)(\d+)(.*)') AS d,
       regexp_split_to_array('abcd aab 12.5','(.*?)(\d+)(.*)') AS e;
--|[a _text, b _text, c text, d _text, e _text]
--|{" "}|{abcd,aab,12.5}|<abcd aab abcd aab 1><2><..5>|{"abcd aab ",1,""}|{"","","",""}

SELECT regexp_replace('abcd aab 12.5','(.*)(\d+)(.*)','<\1\&>','g') AS a,
       regexp_match('abcd aab 12.5','(.*)(\d+)(.*)') AS b,
       regexp_split_to_array('abcd aab 12.5','(.*)(\d+)(.*)') AS c,
       regexp_replace('abcd aab 12.5','a+?','<\1\&>','g') AS d,
       regexp_match('abcd aab 12.5','a+?') AS e;
--|[a text, b _text, c _text, d text, e _text]
--|<abcd aab 12.abcd aab 12.5>|{"abcd aab 12.",5,""}|{"",""}|<a>bcd <a><a>b 12.5|{a}

SELECT regexp_split_to_array('abcd aab 12.5','a+?') AS a,
       regexp_replace('abcd aab 12.5','&&','<\1\&>','g') AS b,
       regexp_match('abcd aab 12.5','&&') AS c,
       regexp_split_to_array('abcd aab 12.5','&&') AS d,
       regexp_replace('abcd aab 12.5','[a&&b]','<\1\&>','g') AS e;
--|[a _text, b text, c _text, d _text, e text]
--|{"","bcd ","","b 12.5"}|abcd aab 12.5|NULL|{"abcd aab 12.5"}|<a><b>cd <a><a><b> 12.5

SELECT regexp_match('abcd aab 12.5','[a&&b]') AS a,
       regexp_split_to_array('abcd aab 12.5','[a&&b]') AS b,
       regexp_replace('abcd aab 12.5','\.','<\1\&>','g') AS c,
       regexp_match('abcd aab 12.5','\.') AS d,
       regexp_split_to_array('abcd aab 12.5','\.') AS e;
--|[a _text, b _text, c text, d _text, e _text]
--|{a}|{"","","cd ","",""," 12.5"}|abcd aab 12<.>5|{.}|{"abcd aab 12",5}

SELECT regexp_replace('abcd aab 12.5','{','<\1\&>','g') AS a,
       regexp_match('abcd aab 12.5','{') AS b,
       regexp_split_to_array('abcd aab 12.5','{') AS c,
       regexp_replace('abcd aab 12.5','()','<\1\&>','g') AS d,
       regexp_match('abcd aab 12.5','()') AS e;
--|[a text, b _text, c _text, d text, e _text]
--|abcd aab 12.5|NULL|{"abcd aab 12.5"}|<>a<>b<>c<>d<> <>a<>a<>b<> <>1<>2<>.<>5<>|{""}

SELECT regexp_split_to_array('abcd aab 12.5','()');
--|[regexp_split_to_array _text]
--|{a,b,c,d," ",a,a,b," ",1,2,.,5}

SELECT regexp_split_to_array('abcd aab 12.5','\q');
--|error 2201B

SELECT regexp_replace('abcd aab 12.5','*a','<\1\&>','g');
--|error 2201B

SELECT regexp_replace('abcd aab 12.5','a{2,1}','<\1\&>','g');
--|error 2201B

SELECT regexp_replace('abcd aab 12.5','\q','<\1\&>','g');
--|error 2201B

SELECT regexp_split_to_array('abcd aab 12.5','a{2,1}');
--|error 2201B

SELECT regexp_match('abcd aab 12.5','a**');
--|error 2201B

SELECT regexp_split_to_array('abcd aab 12.5','[[:foo:]]');
--|error 2201B

SELECT regexp_match('abcd aab 12.5','[a');
--|error 2201B

SELECT regexp_match('abcd aab 12.5','\');
--|error 2201B

SELECT regexp_match('abcd aab 12.5','(a');
--|error 2201B

SELECT regexp_match('abcd aab 12.5','*a');
--|error 2201B

SELECT regexp_split_to_array('abcd aab 12.5','\');
--|error 2201B

SELECT 'abc' like '%' AS a,
       'aé' similar to '%'escape '#' AS b,
       'a%' similar to '%'escape '#' AS c,
       '' like '%' AS d,
       '' like '%'escape '#' AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|t|t|t|t

SELECT '' ilike '%' AS a,
       'abc' ilike '_'escape '#' AS b,
       'abc' similar to '_' AS c,
       'aé' like '_' AS d,
       'aé' ilike '_' AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|f|f|f|f

SELECT '' like 'a%'escape '#' AS a,
       'abc' similar to '%c'escape '#' AS b,
       '' ilike '%b%'escape '#' AS c,
       'a%' similar to 'a_c'escape '#' AS d,
       '' ilike 'a_c'escape '#' AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|f|f|f

SELECT '' similar to '%_é'escape '#' AS a,
       'abc' ilike '%_%_'escape '#' AS b,
       'aé' similar to '%_%_' AS c,
       'a%' like '%_%_'escape '#' AS d,
       'a%' ilike '%_%_' AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|t|t|t

SELECT 'abc' similar to 'a\%'escape '#' AS a,
       'aé' like 'a\%'escape '#' AS b,
       'aé' ilike 'a\%' AS c,
       'aé' similar to 'a\%' AS d,
       'a%' ilike 'a\%'escape '#' AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|f|f|f

SELECT 'abc' similar to 'a#%' AS a,
       'a%' similar to 'a#%'escape '#' AS b,
       'a%' like 'a%b%c' AS c,
       'a%' ilike 'a%b%c'escape '#' AS d,
       '' ilike 'a%b%c' AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|t|f|f|f

SELECT 'abc' like 'A%'escape '#' AS a,
       'aé' similar to 'A%' AS b,
       'a%' like 'A%' AS c,
       'a%' ilike 'A%' AS d,
       '' similar to 'A%'escape '#' AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|f|t|f

SELECT 'abc' like '%b_'escape '#' AS a,
       '' ilike '%b_'escape '#' AS b,
       '' similar to '%b_' AS c,
       'a%' ilike '(a|b)%'escape '#' AS d,
       '' like '(a|b)%'escape '#' AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|t|f|f|f|f

SELECT '' ilike '(a|b)%' AS a,
       'abc' like '[a-c]+' AS b,
       'aé' like '[a-c]+'escape '#' AS c,
       'aé' ilike '[a-c]+'escape '#' AS d,
       '' like '[a-c]+'escape '#' AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|f|f|f

SELECT '' ilike 'a.c'escape '#' AS a,
       'abc' like 'a{2}%' AS b,
       'aé' like 'a{2}%' AS c,
       'aé' similar to 'a{2}%'escape '#' AS d,
       'a%' ilike 'a{2}%' AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|f|f|f

SELECT 'a%' ilike 'a{2}%'escape '#' AS a,
       '' similar to 'a{2}%' AS b,
       'abc' like 'abc\'escape '#' AS c,
       'aé' ilike 'abc\' AS d,
       'aé' similar to 'abc\'escape '#' AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|f|f|f

SELECT '' similar to 'abc\' AS a,
       'aé' ilike ''escape '#' AS b,
       'a%' like ''escape '#' AS c,
       '' ilike ''escape '#' AS d,
       '' similar to '' AS e;
--|[a bool, b bool, c bool, d bool, e bool]
--|f|f|f|t|t

SELECT substring('foobar' similar '#"#"#"' escape '#');
--|error 2200C
