{{! Adds each key that the table lacks, from its earliest staged row. }}
INSERT INTO {{target}} ({{columnList}})
SELECT {{#columns}}staged.{{from}}{{comma}}{{/columns}}
FROM {{source}} AS staged
WHERE {{#keys}}staged.{{from}} IS NOT NULL{{and}}{{/keys}}
    AND NOT EXISTS (
        SELECT 1 FROM {{target}} AS loaded
        WHERE {{#keys}}loaded.{{name}} = staged.{{from}}{{and}}{{/keys}}
    )
QUALIFY ROW_NUMBER() OVER (
    PARTITION BY {{#keys}}staged.{{from}}{{comma}}{{/keys}}
    ORDER BY staged.{{loadTime.from}}{{#attributes}}, staged.{{from}}{{/attributes}}
) = 1;
