-- The tables that every script and the random queries read.
CREATE TABLE sites (id integer, name text, region char(3), parent integer, opened date, active boolean);
INSERT INTO sites VALUES
  (1, 'Loch Garten', 'SCO', NULL, '1959-04-18', true),
  (2, 'Rutland', 'ENG', 1, '1996-07-01', true),
  (3, 'Dyfi', 'WA', 2, '2009-03-31', false),
  (4, 'Poole', 'ENG', 2, '2017-12-31', NULL),
  (5, 'Müritz', NULL, NULL, NULL, true),
  (6, '', 'WA', 5, '2024-02-29', false);
CREATE TABLE birds (id bigint, site integer, ring varchar(8), age smallint, weight numeric(6,2), span double precision, seen timestamp, tags text[], notes jsonb);
INSERT INTO birds VALUES
  (10, 1, 'A1', 3, 1450.50, 1.5, '2024-03-20 06:15:00', '{adult,male}', '{"fish": 3, "nest": {"eggs": 2}}'),
  (11, 1, 'A2', 3, 1780.00, 1.625, '2024-03-22 07:00:30.25', '{adult}', '{"fish": 5}'),
  (12, 2, 'b7', 1, 1210.25, NULL, '2024-04-01 00:00:00', '{}', '{}'),
  (13, 2, NULL, NULL, NULL, 1.5, NULL, NULL, NULL),
  (14, 2, 'B8', 12, 1780.00, 1.75, '2023-08-31 23:59:59', '{adult,NULL}', '{"fish": null, "path": [1, 2]}'),
  (15, NULL, 'C_1', 0, 55.75, 0.25, '2024-06-05 12:30:00', '{chick}', '{"nest": {"eggs": 0}}'),
  (16, 4, 'A1', 7, 1600.10, 1.5, '2024-04-01 00:00:00', '{adult,female}', '{"fish": 1}'),
  (17, 9, 'D4', 1, 1333.33, 1.375, '2022-09-15 18:45:00', '{young}', '[1, "two"]');
CREATE TABLE catches (bird bigint, day date, fish text, grams integer);
INSERT INTO catches VALUES
  (10, '2024-04-01', 'trout', 400), (10, '2024-04-01', 'pike', 650), (10, '2024-04-03', 'trout', NULL),
  (11, '2024-04-02', 'trout', 400), (12, '2024-05-10', NULL, 120), (14, '2024-05-10', 'roach', 90),
  (14, '2024-05-12', 'roach', 90), (NULL, '2024-06-01', 'mullet', 800), (16, NULL, 'mullet', 0);
CREATE TABLE nothing (id integer, name text);
