"""Fetches the jars in jars.txt from Maven into $SNOWDESK_JARS. A check whose jar is missing skips itself."""

import os
import subprocess
from pathlib import Path

folder = Path(os.environ["SNOWDESK_JARS"])
folder.mkdir(parents=True, exist_ok=True)
for coordinates in (Path(__file__).parent / "jars.txt").read_text().split():
    _, artifact, version = coordinates.split(":")
    if not (folder / f"{artifact}-{version}.jar").exists():
        command = ["mvn", "-B", "-q", "dependency:copy", f"-Dartifact={coordinates}", "-DoutputDirectory=."]
        if subprocess.run(command, cwd=folder, capture_output=True).returncode != 0:
            print(f"Maven did not supply {coordinates}")
