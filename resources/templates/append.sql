{{! Adds each distinct staged row that the table does not hold yet, so a rerun adds nothing. }}
INSERT INTO {{target}} ({{columnList}})
SELECT {{#columns}}staged.{{from}}{{comma}}{{/columns}}
FROM {{source}} AS staged
EXCEPT
SELECT {{columnList}}
FROM {{target}};
