"""Every command and window action, from the demo's size up, and in awkward shapes."""

import functools
import json
from contextlib import contextmanager

import shapes
from measure import TOOLS, Sandbox, cli, duration, print_header, print_row, run, scratch

SIZES = {
    "Demo": (),
    "1,000": ("--objects", 1000),
    "10,000": ("--objects", 10000),
    "100,000": ("--objects", 100000),
    "10,000 channels": ("--channels", 10000),
    "Both": ("--objects", 100000, "--channels", 10000),
}


def with_huge_procedure(sandbox):
    script = sandbox.project / "app/setup.sql"
    script.write_text(script.read_text() + shapes.huge_procedure())


def with_a_pipe_for_each_channel(sandbox):
    for index in range(1000):
        sandbox.control("sql", text=f"CREATE TABLE INGEST.EVENTS.ONE_{index} (A VARCHAR)")
        sandbox.control(
            "channel", pipe=f'INGEST.EVENTS."ONE_{index}-STREAMING"', name="ONLY", offset="1", rate=5
        )


SHAPES = {
    "20,000 in one schema": lambda sandbox: shapes.put_loads(sandbox, shapes.loads(20000)),
    "2,000 schemas": lambda sandbox: shapes.put_loads(sandbox, shapes.loads(4000, schemas=2000)),
    "200 of 1,000 columns": lambda sandbox: shapes.put_loads(sandbox, shapes.loads(200, columns=1000)),
    "10,000 and 500 rules": lambda sandbox: shapes.put_loads(sandbox, shapes.loads(10000, 5, rules=500)),
    "1 MB procedure": with_huge_procedure,
    "1,000 pipes": with_a_pipe_for_each_channel,
}


@contextmanager
def account(case):
    with scratch() as folder, Sandbox(folder, *SIZES.get(case, ())) as sandbox:
        if case in SHAPES:
            SHAPES[case](sandbox)
        else:
            shapes.give_each_load_its_own_columns(sandbox)
        yield sandbox


def time_commands(sandbox):
    body = sandbox.dir / "body.sql"
    body.write_text("BEGIN RETURN OBJECT_CONSTRUCT('response_code', 'OK'); END;")
    calls = {
        "procedures": ["procedures"],
        "override set": ["override", "set", "CONFIGURE_CONNECTOR_INTERNAL", "--sql", body],
        "check": ["check"],
        "refresh": ["refresh"],
        "objects": ["objects"],
        "assign": ["assign", "H_*", "WH_HEAVY"],
        "regenerate": ["regenerate"],
        "plan": ["plan"],
        "push": ["push", "--yes"],
        "plan, unchanged": ["plan"],
        "verify": ["verify"],
        "history": ["history"],
        "undo": ["undo", "--yes"],
        "channels": ["channels"],
        "migrate scan": ["migrate", "scan", sandbox.project],
        "doctor": ["doctor"],
    }
    cells = {}
    for name, arguments in calls.items():
        before = sandbox.control("counters")
        done = cli(sandbox, *arguments, allowed=(0, 1) if name in ("channels", "verify") else (0,))
        after = sandbox.control("counters")
        trips = sum(after[counter] - before[counter] for counter in ("statements", "restCalls"))
        cells[name] = f"{duration(done.seconds)}, {done.megabytes:.0f} MB" + (
            f", {trips:,} trips" if trips else ""
        )
    return cells


@functools.cache
def window_run(case):
    """Each action's figures, the idle CPU and the peak memory."""
    with account(case) as sandbox:
        done = run([TOOLS / "bench-window", "actions", sandbox.project], sandbox.environment)
    *actions, idle = map(json.loads, done.output.splitlines())
    return actions, idle["percent"], done.megabytes


def time_actions(case):
    actions, idle, megabytes = window_run(case)
    cells = {row["action"]: f"{row['block']:.0f} ({duration(row['seconds'])})" for row in actions}
    return cells | {"idle CPU, polling paused": f"{idle:.1f}%", "peak memory": f"{megabytes:.0f} MB"}


def print_table(title, cases, measure):
    results = {case: measure(case) for case in cases}
    print_header(title, *cases)
    for name in results[cases[0]]:
        print_row(name, *(results[case].get(name, "") for case in cases))


def commands():
    def measure(case):
        with account(case) as sandbox:
            return time_commands(sandbox)

    for cases in (SIZES, SHAPES):
        print_table("Command", [case for case in cases if case != "Both"], measure)


def window():
    for cases in (SIZES, SHAPES):
        print_table("Longest block in ms (time to finish)", list(cases), time_actions)


ALL = (commands, window)
