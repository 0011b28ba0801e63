-- Made data/, with the first server of format version 1. Never make it again: it stands for the
-- directories that users have.
CREATE TABLE goals (goal numeric(5, 2) NOT NULL DEFAULT 1.5, gone int, region text DEFAULT 'Prague');
INSERT INTO goals DEFAULT VALUES;
ALTER TABLE goals DROP gone;
COMMENT ON TABLE goals IS 'by region';
ANALYZE goals;
CREATE EXTERNAL TABLE lake (n int) LOCATION ('pxf://lake.csv?PROFILE=file:csv') FORMAT 'csv'
  LOG ERRORS SEGMENT REJECT LIMIT 2;
CREATE EXTENSION pxf_fdw;
CREATE SERVER files FOREIGN DATA WRAPPER file_pxf_fdw OPTIONS (config 'default');
CREATE USER MAPPING FOR PUBLIC SERVER files;
CREATE FOREIGN TABLE pond (n int) SERVER files OPTIONS (resource 'pond.csv');
CREATE VIEW everything AS SELECT goal FROM goals UNION ALL TABLE lake UNION ALL TABLE pond;
CREATE ROLE readers;
CREATE USER analyst PASSWORD 'analyst' IN ROLE readers;
ALTER ROLE analyst SET lock_timeout = '5s';
GRANT SELECT ON everything TO readers;
GRANT USAGE ON FOREIGN SERVER default TO readers;
TABLE everything;
