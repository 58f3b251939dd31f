"""Each speed target, beside its peer in the same run."""

import json
import os
import shutil
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import shapes
import wide
from measure import BIN, TOOLS, Run, Sandbox, cli, duration, environment_for, median, print_row, run, scratch

COLUMNS = ("Work", "Snowdesk", "Peer", "Ratio", "Target", "Met", "Peak memory")
PEERS = Path(os.environ["SNOWDESK_PEERS"], "bin")
LATENCY_MS = 50
SESSIONS = 32
BY_PASSWORD = {"SNOWFLAKE_CONNECTIONS_SANDBOX_AUTHENTICATOR": "snowflake"}


def compare(work, ours, peer_name, peer, factor=None):
    ratio = peer.seconds / ours.seconds
    target = (f"{factor}x faster", "yes" if ratio >= factor else "NO") if factor else ("", "")
    peer_text = f"{peer_name}: {duration(peer.seconds)}"
    print_row(
        work,
        duration(ours.seconds),
        peer_text,
        f"{ratio:,.1f}x faster" if ratio >= 1 else f"{1 / ratio:.1f}x slower",
        *target,
        f"{ours.megabytes:.0f} MB",
    )


def limit(work, measured, target, met, megabytes):
    print_row(work, measured, "", "", target, "yes" if met else "NO", f"{megabytes:.0f} MB")


def until_painted(command, environment):
    """The program prints the time at which its table was first painted with rows in it."""
    started = time.time()
    done = run(command, environment)
    return Run(int(done.output) / 1000 - started, done.megabytes)


def start():
    with scratch() as folder, Sandbox(folder, "--objects", 10000) as sandbox:
        shapes.give_each_load_its_own_columns(sandbox)
        cli(sandbox, "refresh")
        empty = median(lambda: until_painted([TOOLS / "bench-empty-window"], sandbox.environment), 11)
        ours = median(
            lambda: until_painted([TOOLS / "bench-window", "start", sandbox.project], sandbox.environment), 11
        )
    ratio = ours.seconds / empty.seconds
    print_row(
        "Start to a table of 10,000 cached objects",
        duration(ours.seconds),
        f"empty Qt table: {duration(empty.seconds)}",
        f"{ratio:.1f}x slower",
        "at most 4x; 150 MB",
        "yes" if ratio <= 4 and ours.megabytes <= 150 else "NO",
        f"{ours.megabytes:.0f} MB",
    )


def interaction():
    for case, work in (("100,000", "100,000 objects"), ("10,000 channels", "10,000 channels")):
        actions, _, megabytes = wide.window_run(case)
        worst = max(action["block"] for action in actions)
        met = worst < 50 and megabytes <= 1000
        limit(f"Longest block of the window, {work}", f"{worst} ms", "under 50 ms; 1 GB", met, megabytes)


def edit():
    for case, milliseconds in (("10,000", 50), ("100,000", 500)):
        with wide.account(case) as sandbox:
            for arguments in (["assign", "?_ITEM_*", "WH_HEAVY"], ["regenerate"], ["push", "--yes"]):
                cli(sandbox, *arguments)
            done = run([TOOLS / "bench-window", "edits", sandbox.project], sandbox.environment)
        actions = map(json.loads, done.output.splitlines())
        seconds = statistics.median(each["seconds"] for each in actions if each["action"] == "assign one")
        work = f"An edit until the plan and the marks are current, {case} objects"
        limit(work, duration(seconds), f"{milliseconds} ms", seconds * 1000 <= milliseconds, done.megabytes)


def scripts():
    parse = "import sqlglot, sys; sqlglot.parse(open(sys.argv[1]).read(), read='snowflake')"
    with scratch() as folder:
        for megabytes in (1, 10):
            app = shapes.write_app(Path(folder, str(megabytes)), shapes.setup_script(megabytes * 1_000_000))
            command = [BIN / "snowdesk-cli", "procedures", "--json", "-p", app]
            ours = median(lambda command=command: run(command, environment_for(folder)))
            peer = run([PEERS / "python", "-c", parse, app / "setup.sql"])
            compare(f"Read a {megabytes} MB setup script", ours, "sqlglot", peer, 50)


def regenerate():
    def from_nothing(sandbox):
        shutil.rmtree(sandbox.project / "generated", ignore_errors=True)
        return cli(sandbox, "regenerate")

    with scratch() as folder, Sandbox(folder, "--objects", 10000) as sandbox:
        ours = median(lambda: from_nothing(sandbox))
        limit(
            "Regenerate 10,000 procedures",
            duration(ours.seconds),
            "under 0.5 s",
            ours.seconds < 0.5,
            ours.megabytes,
        )
    with scratch() as folder, Sandbox(folder, "--objects", 2000) as sandbox:
        ours = median(lambda: from_nothing(sandbox))
        models = Path(folder, "dbt")
        shapes.write_dbt_project(models, 2000)
        dbt = [PEERS / "dbt", "compile", "--quiet", "--no-version-check", "--no-populate-cache"]
        run(dbt, cwd=models)  # fills its partial-parse cache
        compare("Regenerate 2,000 procedures", ours, "dbt compile, warm", run(dbt, cwd=models), 100)


def plan():
    trips = {}
    for objects in (200, 2000):
        with scratch() as folder, Sandbox(folder, "--objects", objects) as sandbox:
            cli(sandbox, "push", "--yes")
            before = sandbox.control("counters")["statements"]
            ours = cli(sandbox, "plan")
            trips[objects] = sandbox.control("counters")["statements"] - before
    limit(
        "Plan with nothing changed: 200, then 2,000 objects in a schema",
        f"{trips[200]}, then {trips[2000]} round trips",
        "does not grow with objects",
        trips[2000] <= trips[200],
        ours.megabytes,
    )


def remove_connector(sandbox):
    for name in ("snowflake.yml", "app/manifest.yml", "sf_build/manifest.yml"):
        (sandbox.project / name).unlink(missing_ok=True)


def wide_plan():
    for work, databases, schemas, seconds in (("200 databases", 200, 1, 2), ("2,000 schemas", 1, 2000, 5)):
        with scratch() as folder, Sandbox(folder) as sandbox:
            sandbox.environment |= BY_PASSWORD
            remove_connector(sandbox)
            shapes.spread_loads(sandbox, databases, schemas)
            cli(sandbox, "push", "--yes")
            sandbox.control("latency", ms=LATENCY_MS)
            before = sandbox.control("counters")["statements"]
            ours = cli(sandbox, "plan")
            trips = sandbox.control("counters")["statements"] - before
        measured = f"{duration(ours.seconds)}, {trips:,} round trips"
        limit(
            f"Plan over {work}, a load in each",
            measured,
            f"{seconds} s",
            ours.seconds <= seconds,
            ours.megabytes,
        )


def push_with_python(sandbox, statements):
    def send(share):
        with sandbox.connect() as session:
            for statement in share:
                session.cursor().execute(statement)

    sandbox.connect().close()  # imports the connector
    started = time.perf_counter()
    with ThreadPoolExecutor(SESSIONS) as pool:
        list(pool.map(send, [statements[first::SESSIONS] for first in range(SESSIONS)]))
    return Run(time.perf_counter() - started)


def time_push(client, replacing):
    with scratch() as folder, Sandbox(folder, "--objects", 1000) as sandbox:
        sandbox.environment |= BY_PASSWORD
        remove_connector(sandbox)
        if replacing:
            cli(sandbox, "push", "--yes")
            cli(sandbox, "assign", "?_ITEM_*", "WH_HEAVY")
        statements = [step["sql"] for step in sandbox.cli("plan")["steps"]]
        assert len(statements) == 1000
        sandbox.control("latency", ms=LATENCY_MS)
        logins = sandbox.control("counters")["logins"]
        if client == "snow":
            script = Path(folder, "plan.sql")
            script.write_text(";\n".join(statements) + ";\n")
            snow = Path(sys.executable).with_name("snow")
            quiet = {"SNOWFLAKE_CLI_IGNORE_NEW_VERSION_WARNING": "true"}
            command = [snow, "sql", "-f", script, "--silent", "--enable-templating", "NONE"]
            # It refuses a password beside a key.
            profile = sandbox.dir / "connections.toml"
            lines = profile.read_text().splitlines(keepends=True)
            profile.write_text("".join(line for line in lines if not line.startswith("private_key_file")))
            result = run(command, sandbox.environment | quiet, cwd=folder)
            profile.write_text("".join(lines))
        else:
            result = (
                push_with_python(sandbox, statements) if client == "python" else cli(sandbox, "push", "--yes")
            )
        assert client == "python" or sandbox.control("counters")["logins"] == logins + 1
        assert not sandbox.cli("plan")["steps"]
        return result


def push():
    for replacing, work, factor in (
        (False, "Push 1,000 new procedures, with a password", 25),
        (True, "Replace 1,000 procedures, with a password", 12),
    ):
        ours = time_push("snowdesk", replacing)
        compare(work, ours, "snow sql -f", time_push("snow", replacing), factor)
        compare(
            work, ours, f"Python connector, {SESSIONS} sessions, no checks", time_push("python", replacing)
        )


def deploy():
    times = {}
    for files in (1000, 2000):
        with scratch() as folder, Sandbox(folder) as sandbox:
            (sandbox.project / "snowdesk.json").unlink()
            pages = sandbox.project / "app" / "pages"
            pages.mkdir()
            for latency in (0, LATENCY_MS):
                for index in range(files):
                    (pages / f"page{index}.py").write_text(f"page = {index}, {latency}\n")
                sandbox.control("latency", ms=latency)
                times[files] = cli(sandbox, "push", "--yes")
    once, twice = times[1000].seconds, times[2000].seconds
    limit(
        "Deploy 1,000, then 2,000 changed files",
        f"{duration(once)}, then {duration(twice)}",
        "5 s, linear",
        once <= 5 and twice <= 2.2 * once,
        times[1000].megabytes,
    )


def channels():
    with scratch() as folder, Sandbox(folder, "--channels", 10000, "--latency-ms", LATENCY_MS) as sandbox:
        before = sandbox.control("counters")
        measured = run([TOOLS / "bench-window", "sweep", sandbox.project], sandbox.environment)
        times = json.loads(measured.output)
        ours = Run(times["sweep"], measured.megabytes)
        compare("Sweep 10,000 channels", ours, "the same calls in sequence", Run(times["sequence"]), 20)
        woken = sandbox.control("counters")["warehouseStatements"] - before["warehouseStatements"]
        fault = run([TOOLS / "bench-window", "fault", sandbox.project], sandbox.environment)
    worst = float(fault.output)
    limit(
        "A fault among them on screen, worst of 5",
        duration(worst),
        "3 s; no warehouse",
        worst <= 3 and woken == 0,
        fault.megabytes,
    )


ALL = (start, interaction, edit, scripts, regenerate, plan, wide_plan, push, deploy, channels)
