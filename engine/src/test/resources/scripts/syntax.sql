-- Literals and their types.
SELECT 2147483647, 2147483648, -2147483648, -2147483649, 9223372036854775808, -9223372036854775808, 1_000;
SELECT 0.5, .5, 1., 00.10, 1.5e2, 1E-2, 1_0.0_1, -1.5, - -1, -(1), 12345678901234567890123456789012345678.12;
SELECT 'a''b', '', $$a'b;$$, $x$a$$b$x$, E'a\tb\x41\101\'\\', X'41', 'grüße', true, FALSE, NULL;
SELECT 'a'
    'b' AS joined /* a /* nested */ comment */;
SELECT DATE '2020-01-31', TIMESTAMP '2020-01-01 10:00:00', TIMESTAMP WITH TIME ZONE '2020-01-01 10:00:00+02', TIME '01:02:03';
SELECT INTERVAL 1 DAY, INTERVAL '2' months, INTERVAL '1 day 2 hours', INTERVAL (1 + 1) HOUR, INTERVAL 1.5 SECOND, INTERVAL 3 years;
SELECT INTERVAL 1 week, INTERVAL 2 quarter, INTERVAL 5 minute, INTERVAL 7 millisecond, INTERVAL 9 microseconds;
SELECT [1, 2,], ['a', NULL], [1, 2.5], [[1], [2, 3]];
-- Casts.
SELECT 1::int, 1::numeric, 1::dec(4), 1::decimal(10, 2), 1::text, 1::double precision, 1::real, 1::float(30), 1::varchar(3), 1::int8;
SELECT CAST('1' AS smallint), TRY_CAST('x' AS INTEGER), TRY_CAST(300 AS tinyint), 1::bool, '2020-01-01'::datetime, -1::varchar::int;
-- Precedence.
SELECT 1 + 2 * 3, (1 + 2) * 3, 7 // 2, 7 / 2, 7 % 3, 2 ^ 3 ^ 2, -2 ** 2, 1 - 2 - 3, 1 + 1 || 2, +1, 1*-1;
SELECT NOT 1 = 2, true OR false AND false, NOT true AND false, 1 = 1 IS NULL, 1 IN (1) = true, 1 BETWEEN 0 AND 2 AND true, true = NOT false;
SELECT 1 <> 2, 1 != 2, 1 == 1, 1 ISNULL, 1 NOTNULL, 1 NOT NULL, NULL IS UNKNOWN, NULL IS NULL IS NULL;
-- Forms with keywords.
SELECT EXTRACT(year FROM DATE '2020-03-04'), EXTRACT(Days FROM DATE '2020-03-04'), EXTRACT('dow' FROM DATE '2020-03-04');
SELECT SUBSTRING('abcdef' FROM 2 FOR 3), substring('abcdef' FOR 2), substring('abcdef' FROM 5), substring('abcdef', 2, 2), POSITION('c' IN 'abc');
SELECT TRIM(' a '), TRIM(BOTH 'x' FROM 'xax'), TRIM(LEADING FROM ' a '), TRIM(TRAILING 'x' FROM 'xax'), trim('xax', 'x'), LEFT('abc', 1);
SELECT 'abc' LIKE 'a%', 'abc' NOT LIKE 'a%', 'abc' ILIKE 'A_C', 'abc' NOT ILIKE 'A%', 'a%' LIKE 'a!%' ESCAPE '!', 'ab' NOT ILIKE 'A!%' ESCAPE '!';
-- Clauses in other shapes.
FROM range(2);
FROM range(3) t(i) SELECT i + 1, WHERE i > 0 ORDER BY 1, LIMIT 1;
VALUES (1, 'a'), (2, 'b'),;
((SELECT 2 AS a) ORDER BY a LIMIT 1);
SELECT * FROM ((SELECT * FROM range(5)) ORDER BY 1 DESC LIMIT 2) t;
SELECT 1 AS select, 2 "a ""b""", c: 3, 4 value, 5 AS 'text';
SELECT I, t.I, (i), "I", max("year"), max("a b") FROM (SELECT 1 AS i, 2 AS "year", 3 AS "a b") t GROUP BY ALL;
SELECT * FROM range(5) ORDER BY 1 OFFSET 1 ROWS FETCH FIRST 2 ROWS ONLY;
-- error USAGE: Syntax error: expected an expression, but the statement ends here
SELECT 1 +;
-- error USAGE: comparisons cannot be chained
SELECT 1 < 2 < 3;
-- error USAGE: expected a statement
SELEC 1;
-- error USAGE: expected ON or USING
SELECT * FROM range(1) a JOIN range(1) b;
-- error USAGE: must all have the same length
VALUES (1), (2, 3);
-- error USAGE: There is no type "intger". Did you mean INTEGER?
SELECT 1::intger;
-- error USAGE: DECIMAL takes a precision from 1 to 38
SELECT 1::DECIMAL(40, 2);
