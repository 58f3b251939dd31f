{{! Adds each staged row that is newer than its key's latest row, and differs from the row before it. }}
INSERT INTO {{target}} ({{columnList}})
WITH latest AS (
    SELECT {{#keys}}{{name}}, {{/keys}}{{hashDiff.name}}, {{loadTime.name}}
    FROM {{target}}
    QUALIFY ROW_NUMBER() OVER (
        PARTITION BY {{#keys}}{{name}}{{comma}}{{/keys}}
        ORDER BY {{loadTime.name}} DESC NULLS LAST, {{hashDiff.name}} DESC NULLS FIRST
    ) = 1
)
SELECT {{#columns}}staged.{{from}}{{comma}}{{/columns}}
FROM {{source}} AS staged
LEFT JOIN latest ON {{#keys}}latest.{{name}} = staged.{{from}}{{and}}{{/keys}}
WHERE {{#keys}}staged.{{from}} IS NOT NULL{{and}}{{/keys}}
    AND staged.{{loadTime.from}} IS NOT NULL
    AND (latest.{{loadTime.name}} IS NULL OR staged.{{loadTime.from}} > latest.{{loadTime.name}})
QUALIFY staged.{{hashDiff.from}} IS DISTINCT FROM LAG(staged.{{hashDiff.from}}, 1, latest.{{hashDiff.name}}) OVER (
    PARTITION BY {{#keys}}staged.{{from}}{{comma}}{{/keys}}
    ORDER BY staged.{{loadTime.from}}, staged.{{hashDiff.from}} NULLS LAST
);
