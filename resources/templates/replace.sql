{{! Makes the table a copy of its source. Readers see the old rows until the new ones are all there. }}
BEGIN TRANSACTION;
DELETE FROM {{target}};
INSERT INTO {{target}} ({{columnList}})
SELECT {{#columns}}staged.{{from}}{{comma}}{{/columns}}
FROM {{source}} AS staged;
COMMIT;
