"""The shipped templates' statements run on fakesnow, and parse with sqlglot and sqlfluff."""

import json
import re

import fakesnow
import pytest
import snowflake.connector
import sqlfluff
import sqlglot
from sqlglot import exp

TEMPLATES = ["hub", "link", "satellite", "merge", "append", "replace"]
PLAIN = {"target": "TARGET", "key": "K", "time": "T", "value": "V"}
# No apostrophe: fakesnow cannot create a table whose name holds one.
AWKWARD = {"target": '"a ""b"".$$ 表"', "key": '"the key"', "time": '"Zeit.ü"', "value": '"$$v"'}


def statements_of(procedure):
    """The template's statements. sqlglot reads the header and undoes the body's quoting."""
    create = sqlglot.parse_one(procedure, "snowflake")
    assert isinstance(create, exp.Create)
    assert create.kind == "PROCEDURE"
    body = sqlglot.tokenize(procedure, "snowflake")[-2].text
    inner = body.split("USE WAREHOUSE WH;")[1].split("call_result := SQLID;")[0]
    return [statement.strip() for statement in inner.split(";\n") if statement.strip()]


@pytest.fixture
def generate(cli, tmp_path):
    def statements(template, names=PLAIN):
        load = {
            "template": template,
            "source": "DB.S.SOURCE",
            "keys": [names["key"]],
            "columns": [names["key"], names["time"], names["value"]],
            "loadTime": names["time"],
            "hashDiff": names["value"],
            "mapping": {names["value"]: "STAGED_VALUE"},
        }
        objects = {f"DB.S.{names['target']}": {"properties": {"warehouse": "WH"}, "load": load}}
        (tmp_path / "snowdesk.json").write_text(json.dumps({"format": 1, "objects": objects}))
        cli(tmp_path, "regenerate")
        [file] = (tmp_path / "generated").rglob("*.sql")
        return statements_of(file.read_text())

    return statements


@pytest.fixture(params=[PLAIN, AWKWARD], ids=["plain", "awkward"])
def load(request, generate):
    """load(template, rows) stages (key, time, value) rows, runs the load, and gives the target's rows."""
    names = request.param
    with fakesnow.patch(), snowflake.connector.connect(database="DB", schema="S") as session:
        cursor = session.cursor()
        shared = f"{names['key']} VARCHAR, {names['time']} INT"
        cursor.execute(f"CREATE TABLE DB.S.SOURCE ({shared}, STAGED_VALUE VARCHAR)")
        cursor.execute(f"CREATE TABLE DB.S.{names['target']} ({shared}, {names['value']} VARCHAR)")

        def run(template, rows):
            cursor.execute("DELETE FROM DB.S.SOURCE")
            cursor.executemany("INSERT INTO DB.S.SOURCE VALUES (%s, %s, %s)", rows)
            for statement in generate(template, names):
                cursor.execute(statement)
            return cursor.execute(f"SELECT * FROM DB.S.{names['target']} ORDER BY 1, 2, 3").fetchall()

        yield run


# A key that changes A, B, A, a duplicate, a key that does not change, and a NULL key.
BATCH = [
    ("a", 3, "A"),
    ("a", 1, "A"),
    ("a", 2, "B"),
    ("a", 2, "B"),
    ("b", 1, "A"),
    ("b", 2, "A"),
    (None, 1, "A"),
]
CHANGES = [("a", 1, "A"), ("a", 2, "B"), ("a", 3, "A"), ("b", 1, "A")]
EXPECTED = {
    "hub": [("a", 1, "A"), ("b", 1, "A")],
    "link": [("a", 1, "A"), ("b", 1, "A")],
    "satellite": CHANGES,
    "merge": [("a", 3, "A"), ("b", 2, "A")],
    "append": [*CHANGES, ("b", 2, "A"), (None, 1, "A")],
    "replace": [*CHANGES[:2], *CHANGES[1:], ("b", 2, "A"), (None, 1, "A")],
}


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_batch_and_its_rerun_leave_the_right_rows(load, template):
    assert load(template, BATCH) == EXPECTED[template]
    assert load(template, BATCH) == EXPECTED[template]


def test_a_satellite_compares_with_its_latest_row(load):
    load("satellite", [("a", 1, "A"), ("a", 2, "B")])
    assert load("satellite", [("a", 3, "B"), ("a", 4, "A")]) == [("a", 1, "A"), ("a", 2, "B"), ("a", 4, "A")]


def test_a_satellite_keeps_both_changes_of_one_load_time(load):
    rows = [("a", 1, "A"), ("a", 1, "B")]
    assert load("satellite", rows[::-1]) == rows
    assert load("satellite", rows) == rows


def test_a_satellite_leaves_out_rows_with_no_load_time(load):
    rows = [("a", 1, "A"), ("a", 2, "B"), ("a", None, "C")]
    assert load("satellite", rows) == rows[:2]
    assert load("satellite", rows) == rows[:2]


def test_a_satellite_passes_over_a_loaded_row_with_no_load_time(load):
    rows = [("a", 1, "A"), ("a", 2, "B"), ("a", None, "C")]
    load("append", rows)
    assert load("satellite", rows) == rows


def test_a_satellite_takes_a_null_hash_diff_for_a_value(load):
    load("satellite", [("a", 1, "A")])
    rows = [("a", 2, None), ("a", 3, None), ("a", 4, "A")]
    assert load("satellite", rows) == [("a", 1, "A"), ("a", 2, None), ("a", 4, "A")]


def test_a_merge_takes_newer_rows_only(load):
    load("merge", [("a", 2, "A"), ("b", 2, "A")])
    assert load("merge", [("a", 1, "old"), ("b", 3, "new")]) == [("a", 2, "A"), ("b", 3, "new")]


@pytest.mark.parametrize("names", [PLAIN, AWKWARD], ids=["plain", "awkward"])
@pytest.mark.parametrize("template", TEMPLATES)
def test_statements_parse_and_name_tables_in_full(generate, template, names):
    statements = generate(template, names)
    assert statements
    for statement in statements:
        parsed = sqlglot.parse_one(statement, "snowflake")
        assert not isinstance(parsed, exp.Command)
        assert all(table.catalog == "DB" for table in parsed.find_all(exp.Table) if table.name != "latest")
        sqlfluff.parse(statement, dialect="snowflake")


def test_task_and_dynamic_table_steps_parse(sandbox):
    sandbox.cli("assign", "NIGHTLY_PUBLISH", "WH_HEAVY")
    sandbox.cli("assign", "DAILY_SALES", "WH_HEAVY")
    script = "\n".join(step["sql"] for step in sandbox.cli("plan")["steps"])
    alters = re.findall(r"^ *(ALTER (?:TASK|DYNAMIC).*?);?$", script, re.MULTILINE)
    assert len(alters) == 8  # a suspend and a resume, and each move with its comment and its way back
    for statement in alters:
        sqlfluff.parse(statement, dialect="snowflake")
