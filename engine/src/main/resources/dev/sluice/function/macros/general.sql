-- Shorthand for utility functions. One macro a line, as it would follow CREATE MACRO.
assert_true(condition) AS CASE WHEN condition THEN NULL ELSE error('Assertion failed') END, (condition, message) AS CASE WHEN condition THEN NULL ELSE error(coalesce('Assertion: ' || message, 'Assertion failed')) END
pg_typeof(expression) AS lower(typeof(expression))
-- A job has no users. These give what DuckDB gives in memory, and the version of its dialect.
version() AS 'v2.0.0'
current_database() AS current_setting('database')
"current_catalog"() AS current_database()
"current_schema"() AS current_setting('schema')
current_schemas(implicit) AS CASE WHEN implicit THEN ['main', 'main', 'main', 'pg_catalog'] ELSE [] END
in_search_path(database_name, schema_name) AS lower(database_name || '.' || schema_name) IN (lower(current_database() || '.' || current_schema()), lower(current_database()) || '.main', 'temp.main', 'system.main', 'system.pg_catalog')
"current_user"() AS 'duckdb'
"current_role"() AS current_user
"session_user"() AS current_user
"user"() AS current_user
