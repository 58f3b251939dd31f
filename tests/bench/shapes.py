"""Inputs for the benchmarks, in shapes that the sandbox's own options do not make."""

import json
import random
from pathlib import Path


def setup_script(size):
    """About `size` bytes of tables, views, grants and procedures, in forms that sqlglot also parses."""
    chance = random.Random(7)
    parts, total = [], 0
    while total < size:
        name = f"ITEM_{len(parts)}"
        columns = [f"COL_{index}" for index in range(chance.randint(4, 24))]
        steps = "\n".join(
            f"    UPDATE STATE.{name} SET {column} = :config:{column.lower()} WHERE ID > {index}; -- step"
            for index, column in enumerate(columns)
        )
        parts.append(
            f"-- {name}\nCREATE TABLE IF NOT EXISTS STATE.{name}\n"
            f"    (ID NUMBER, {' VARCHAR, '.join(columns)} VARCHAR);\n"
            f"CREATE OR REPLACE VIEW PUBLIC.{name} AS SELECT {', '.join(columns)} FROM STATE.{name};\n"
            f"CREATE OR REPLACE PROCEDURE PUBLIC.SYNC_{name}(config VARIANT)\n"
            f"    RETURNS VARIANT\n    LANGUAGE SQL\nAS $$\nBEGIN\n{steps}\n"
            f"    RETURN OBJECT_CONSTRUCT('response_code', 'OK');\nEND;\n$$;\n"
            f"GRANT USAGE ON PROCEDURE PUBLIC.SYNC_{name}(VARIANT) TO ROLE ADMIN;\n\n"
        )
        total += len(parts[-1])
    return "".join(parts)


def write_app(folder, script):
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "manifest.yml").write_text("manifest_version: 1\nartifacts:\n  setup_script: setup.sql\n")
    (folder / "setup.sql").write_text(script)
    return folder


def huge_procedure(size=1_000_000):
    line = "    INSERT INTO STATE.LOG SELECT 'step {0}', CURRENT_TIMESTAMP() WHERE {0} > 0;\n"
    body = "".join(line.format(index) for index in range(size // len(line.format(10000))))
    return f"CREATE OR REPLACE PROCEDURE PUBLIC.HUGE() RETURNS INT AS $$\nBEGIN\n{body}END;\n$$;\n"


def loads(tables, schemas=1, columns=20, rules=0):
    names = [f"C_{index}" for index in range(columns - 2)]
    load = {"template": "hub", "keys": ["HK"], "columns": ["HK", "LOAD_DTS", *names], "loadTime": "LOAD_DTS"}
    return {
        "format": 1,
        "rules": [
            {"match": {"name": f"*_{index:03}?"}, "set": {"warehouse": "WH_HUBS"}} for index in range(rules)
        ],
        "objects": {
            f"ANALYTICS.SHAPE_{index % schemas}.H_{index:06}": {
                "load": load | {"source": f"ANALYTICS.SHAPE_{index % schemas}.SOURCE"}
            }
            for index in range(tables)
        },
    }


def put_loads(sandbox, settings):
    """Makes `settings` the sandbox's project, and creates its schemas."""
    for schema in {name.rsplit(".", 1)[0] for name in settings["objects"]}:
        sandbox.control("sql", text=f"CREATE SCHEMA IF NOT EXISTS {schema}")
    (sandbox.project / "snowdesk.json").write_text(json.dumps(settings))


def spread_loads(sandbox, databases, schemas):
    """A table with its load in each schema. A rule by size makes a plan read their definitions too."""
    load = {"template": "append", "columns": ["ID", "NOTE"]}
    objects = {}
    for database in range(databases):
        statements = [f"CREATE DATABASE WIDE_{database}"]
        for schema in (f"WIDE_{database}.PART_{index}" for index in range(schemas)):
            statements.append(f"CREATE SCHEMA {schema}")
            statements += [f"CREATE TABLE {schema}.{name} (ID INT, NOTE TEXT)" for name in ("FACT", "STAGED")]
            objects[f"{schema}.FACT"] = {"load": load | {"source": f"{schema}.STAGED"}}
        sandbox.control("sql", text=f"EXECUTE IMMEDIATE $$BEGIN {'; '.join(statements)}; END$$")
    rules = [{"match": {"minRows": 1000000}, "set": {"warehouse": "WH_HEAVY"}}]
    (sandbox.project / "snowdesk.json").write_text(
        json.dumps({"format": 1, "rules": rules, "objects": objects})
    )


def give_each_load_its_own_columns(sandbox):
    """The sandbox's tables are all alike, which would let them share one list of columns in memory."""
    path = sandbox.project / "snowdesk.json"
    lines = path.read_text().splitlines(keepends=True)
    path.write_text(
        "".join(line.replace("ATTRIBUTE_01", f"OWN_{index:08}") for index, line in enumerate(lines))
    )


def write_dbt_project(folder, models):
    """Hub loads like Snowdesk's, each choosing a warehouse."""
    folder = Path(folder)
    (folder / "models").mkdir(parents=True)
    (folder / "dbt_project.yml").write_text(
        "name: like\nprofile: like\nflags: {send_anonymous_usage_stats: false}\n"
    )
    (folder / "profiles.yml").write_text(
        "like: {target: dev, outputs: {dev: {type: duckdb, path: ':memory:', threads: 2}}}\n"
    )
    columns = ", ".join(f"staged.c_{index}" for index in range(18))
    for index in range(models):
        (folder / f"models/h_{index}.sql").write_text(
            "{{ config(snowflake_warehouse='WH_HUBS') }}\n"
            f"select staged.hk, staged.load_dts, {columns} from source as staged\n"
            "where staged.hk is not null and not exists (select 1 from {{ this }} where hk = staged.hk)\n"
            "qualify row_number() over (partition by staged.hk order by staged.load_dts) = 1\n"
        )
