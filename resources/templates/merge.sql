{{! Keeps one row for each key: the latest staged one. Rows with a NULL key are left out. }}
MERGE INTO {{target}} AS loaded
USING (
    SELECT {{#columns}}staged.{{from}} AS {{name}}{{comma}}{{/columns}}
    FROM {{source}} AS staged
    WHERE {{#keys}}staged.{{from}} IS NOT NULL{{and}}{{/keys}}
    QUALIFY ROW_NUMBER() OVER (
        PARTITION BY {{#keys}}staged.{{from}}{{comma}}{{/keys}}
        ORDER BY {{#loadTime}}staged.{{from}} DESC NULLS LAST, {{/loadTime}}{{#columns}}staged.{{from}}{{comma}}{{/columns}}
    ) = 1
) AS newest
ON {{#keys}}loaded.{{name}} = newest.{{name}}{{and}}{{/keys}}
{{#hasNonKeys}}
WHEN MATCHED{{#loadTime}} AND (loaded.{{name}} IS NULL OR newest.{{name}} >= loaded.{{name}}){{/loadTime}} THEN
    UPDATE SET {{#nonKeys}}{{name}} = newest.{{name}}{{comma}}{{/nonKeys}}
{{/hasNonKeys}}
WHEN NOT MATCHED THEN
    INSERT ({{columnList}})
    VALUES ({{#columns}}newest.{{name}}{{comma}}{{/columns}});
