"""Snowflake's own CLI reads the sandbox's profile, and runs a plan that Snowdesk exported."""

import json
import subprocess
import sys
from pathlib import Path

from harness import BIN


def snow_sql(sandbox, *arguments):
    command = [Path(sys.executable).with_name("snow"), "sql", "--format", "json", *arguments]
    environment = sandbox.environment | {"SNOWFLAKE_CLI_IGNORE_NEW_VERSION_WARNING": "true"}
    result = subprocess.run(command, env=environment, cwd=sandbox.dir, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_an_exported_plan_leaves_nothing_to_push(sandbox):
    sandbox.cli("assign", "NIGHTLY_PUBLISH", "WH_HUBS")
    script = sandbox.dir / "plan.sql"
    export = [BIN / "snowdesk-cli", "plan", "--sql", "-p", sandbox.project]
    script.write_bytes(subprocess.check_output(export, env=sandbox.environment))

    snow_sql(sandbox, "-f", script)
    assert sandbox.cli("plan")["steps"] == []


def test_reads_back_a_pushed_procedure(sandbox):
    sandbox.cli("assign", "H_CATEGORIES", "WH_HUBS")
    sandbox.cli("push", "--yes")

    rows = snow_sql(sandbox, "-q", "DESC PROCEDURE ANALYTICS.RAW_VAULT.LOAD_H_CATEGORIES()")
    assert "USE WAREHOUSE WH_HUBS;" in {row["property"]: row["value"] for row in rows}["body"]
