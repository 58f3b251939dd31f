"""Starts Snowdesk's programs for the outside checks and the benchmarks."""

import json
import os
import subprocess
import tomllib
import urllib.request
from pathlib import Path

# Snowflake's clients probe cloud metadata addresses, and report usage, unless told not to.
os.environ.update(
    SNOWFLAKE_DISABLE_PLATFORM_DETECTION="true", AWS_EC2_METADATA_DISABLED="true", DO_NOT_TRACK="1"
)

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("SNOWDESK_BIN", ROOT / "build/bin"))


def run_cli(project, *arguments, home, expect=0):
    """Runs snowdesk-cli with --json, keeping its data in `home`, and returns what it printed."""
    result = subprocess.run(
        [BIN / "snowdesk-cli", *map(str, arguments), "--json", "-p", project],
        env=environment_for(home),
        capture_output=True,
        text=True,
    )
    assert result.returncode == expect, result.stderr
    return json.loads(result.stdout)


def environment_for(home):
    folders = ("SNOWFLAKE_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR")
    return os.environ | dict.fromkeys(folders, str(home))


class Sandbox:
    def __init__(self, folder, *arguments):
        self.dir = Path(folder)
        self.project = self.dir / "project"
        self._process = subprocess.Popen(
            [BIN / "snowdesk-sandbox", "--dir", self.dir, "--exit-with-stdin", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.url = self._process.stdout.readline().split()[1]
        self.profile = tomllib.loads((self.dir / "connections.toml").read_text())["sandbox"]
        self.environment = environment_for(self.dir)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.communicate()

    def cli(self, *arguments, expect=0):
        return run_cli(self.project, *arguments, home=self.dir, expect=expect)

    def control(self, name, /, **members):
        token = (self.dir / "token").read_text().strip()
        request = urllib.request.Request(
            f"{self.url}/sandbox/{name}",
            json.dumps(members).encode(),
            {"Authorization": f"Bearer {token}", "Content-Type": "application/json"},
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.load(reply)

    def connect(self):
        """A session of Snowflake's own Python connector."""
        import snowflake.connector

        settings = {key: value for key, value in self.profile.items() if key != "odbc_driver"}
        return snowflake.connector.connect(
            **settings,
            platform_detection_timeout_seconds=0.0,
            session_parameters={"CLIENT_TELEMETRY_ENABLED": False},
        )
