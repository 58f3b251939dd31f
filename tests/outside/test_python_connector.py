"""Snowflake's own Python connector reads back what Snowdesk pushed."""

import hashlib

PROCEDURE = "ANALYTICS.RAW_VAULT.LOAD_H_CATEGORIES()"


def test_reads_back_the_reviewed_procedures(sandbox):
    sandbox.cli("assign", "H_CATEGORIES", "WH_HUBS")
    reviewed = {
        step["object"]: step["sql"].split("$$")[1]
        for step in sandbox.cli("plan")["steps"]
        if step["sql"].startswith("CREATE PROCEDURE")
    }
    sandbox.cli("push", "--yes")

    assert "USE WAREHOUSE WH_HUBS;" in reviewed[PROCEDURE]
    with sandbox.connect() as session:
        for signature, body in reviewed.items():
            described = dict(session.cursor().execute(f"DESC PROCEDURE {signature}"))
            assert (described["body"], described["execute as"]) == (body, "CALLER")


def test_calling_a_load_gives_the_warehouse_back(sandbox):
    sandbox.cli("assign", "H_CATEGORIES", "WH_HUBS")
    sandbox.cli("push", "--yes")

    with sandbox.connect() as session:
        cursor = session.cursor()
        cursor.execute("USE WAREHOUSE WH_REPORTING")
        cursor.execute(f"CALL {PROCEDURE}")
        assert cursor.execute("SELECT CURRENT_WAREHOUSE()").fetchone() == ("WH_REPORTING",)
    statements = sandbox.control("log", nested=True)["statements"]
    assert [row["warehouse"] for row in statements if row["text"].startswith("INSERT")] == ["WH_HUBS"]


def test_reads_back_the_deployed_override(sandbox, tmp_path):
    body = tmp_path / "body.sql"
    body.write_text("BEGIN\n    RETURN OBJECT_CONSTRUCT('response_code', 'OK', 'note', 'naïve ❄');\nEND;\n")
    sandbox.cli("override", "set", "CONFIGURE_CONNECTOR_INTERNAL", "--sql", body)
    sandbox.cli("push", "--yes")

    with sandbox.connect() as session:
        cursor = session.cursor()
        listed = cursor.execute("LIST @SHOP_CONNECTOR_PKG.APP_SRC.STAGE/setup.sql").fetchone()
        cursor.execute("ALTER APPLICATION SHOP_CONNECTOR SET DEBUG_MODE = TRUE")
        described = dict(
            cursor.execute("DESC PROCEDURE SHOP_CONNECTOR.PUBLIC.CONFIGURE_CONNECTOR_INTERNAL(VARIANT)")
        )
    assert listed[2] == hashlib.md5((sandbox.project / "app/setup.sql").read_bytes()).hexdigest()
    assert described["body"].strip() == body.read_text().strip()
