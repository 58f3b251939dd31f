import os
from functools import partial
from pathlib import Path

import pytest
from harness import Sandbox, run_cli


@pytest.fixture
def sandbox(tmp_path):
    with Sandbox(tmp_path / "account") as running:
        yield running


@pytest.fixture
def cli(tmp_path):
    """cli(project, *arguments, expect=0), for commands that need no account."""
    return partial(run_cli, home=tmp_path)


@pytest.fixture(scope="session")
def jar():
    """jar("snowpark") gives the path of a jar from jars.txt, or skips the check."""

    def find(artifact):
        found = sorted(Path(os.environ.get("SNOWDESK_JARS", "/nonexistent")).glob(f"{artifact}-[0-9]*.jar"))
        return found[-1] if found else pytest.skip(f"Maven did not supply {artifact}")

    return find


@pytest.fixture(scope="session")
def sdk_checkout():
    folder = os.environ.get("SNOWDESK_SDK_CHECKOUT")
    if not folder:
        pytest.skip("SNOWDESK_SDK_CHECKOUT names no checkout of snowflakedb/connectors-native-sdk")
    return Path(folder)
