"""Checks the migration's starters, pipes and scanner against Snowflake's SDKs and sqlglot."""

import importlib.util
import os
import re
import subprocess
from collections import Counter
from pathlib import Path
from unittest.mock import create_autospec

import fakesnow
import pytest
import snowflake.connector
import sqlglot
from harness import Sandbox

ODD_CHANNEL = 'a"b\\u0022 */ {{x}} é😀'
ODD_OFFSET = '007"\n'

# Runs the starter against the real interfaces, played by proxies: the SDK's own client needs an account.
JAVA_DRIVER = """
import com.snowflake.ingest.streaming.*;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

public class Driver {
    static String committed;
    static long rejected = 4;
    static int appends;

    static ChannelStatus status() {
        return new ChannelStatus() {
            public String getStatusCode() { return "SUCCESS"; }
            public String getLatestCommittedOffsetToken() { return committed; }
            public long getRowsErrorCount() { return rejected; }
        };
    }

    static <T> T play(Class<T> type, java.lang.reflect.InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
    }

    public static void main(String[] arguments) throws Exception {
        var channel = play(SnowflakeStreamingIngestChannel.class, (self, method, given) -> {
            if (method.getName().equals("appendRow") && ++appends < 3) {
                throw new SFException("ReceiverSaturated", "full", 429, "Too Many Requests");
            }
            boolean waits = method.getName().equals("waitForCommit");
            return waits ? CompletableFuture.completedFuture(null) : status();
        });
        var client = play(SnowflakeStreamingIngestClient.class, (self, method, given) ->
            given.length == 1 ? new OpenChannelResult(channel, status()) : null);
        System.out.println(new IngestLegacyLoyaltyScansWriter(client, "SCANS_EAST").resumeAfter());
        committed = "99";
        var writer = new IngestLegacyLoyaltyScansWriter(client, "SCANS_EAST");
        writer.append(Map.of(), "100");
        writer.commit(Duration.ZERO);
        System.out.println(writer.resumeAfter() + " " + appends);
        rejected = 6;
        try {
            writer.commit(Duration.ZERO);
        } catch (IllegalStateException error) {
            System.out.println(error.getMessage().split(",")[0]);
        }
    }
}
"""


@pytest.fixture(scope="module")
def starters(tmp_path_factory):
    folder = tmp_path_factory.mktemp("starters")
    with Sandbox(folder / "account") as sandbox:
        sandbox.control("channel", table="INGEST.LEGACY.FRIDGE_SENSORS", offset=ODD_OFFSET)
        sandbox.cli("migrate", "assess", "--pass")
        sandbox.cli("migrate", "pipe", "--kind", "default", "--pass")
        sandbox.cli("migrate", "stop", "--wait", 0, "--force", "Only the starters matter")
        records = folder / "records.csv"
        records.write_text(f"channel,offset,new_channel\nSCANS_WEST,1,{ODD_CHANNEL}\n", encoding="utf-8")
        sandbox.cli("migrate", "confirm", "--records", records, expect=1)
        sandbox.cli("migrate", "starters", folder)
    return folder


def test_java_starter_compiles_and_resumes(starters, jar):
    sdk = jar("snowpipe-streaming")
    (starters / "Driver.java").write_text(JAVA_DRIVER)
    sources = list(starters.glob("*.java"))
    assert len(sources) == 4
    subprocess.run(["javac", "--release", "11", "-proc:none", "-cp", sdk, *sources], check=True)
    printed = subprocess.check_output(["java", "-cp", f"{sdk}:{starters}", "Driver"], text=True)
    assert printed.splitlines() == ["00000000000048213377", "99 3", "2 rows were rejected"]


def test_python_starter_fits_the_sdk(starters):
    sdk = pytest.importorskip("snowflake.ingest.streaming")
    spec = importlib.util.spec_from_file_location(
        "writer", starters / "ingest_legacy_loyalty_scans_writer.py"
    )
    starter = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(starter)

    # An autospec refuses any name or argument that the real class does not have.
    status = create_autospec(sdk.ChannelStatus, instance=True, spec_set=True)
    status.configure_mock(status_code="SUCCESS", latest_committed_offset_token=None, rows_error_count=4)
    channel = create_autospec(sdk.StreamingIngestChannel, instance=True, spec_set=True)
    channel.get_channel_status.return_value = status
    starter.StreamingIngestClient = create_autospec(sdk.StreamingIngestClient, spec_set=True)
    client = starter.connect("client", "profile.json")
    client.open_channel.return_value = (channel, status)
    assert starter.StreamingIngestClient.call_args.kwargs["pipe_name"] == "LOYALTY_SCANS-STREAMING"

    assert starter.Writer(client, ODD_CHANNEL).resume_after == "00000000000039120458"
    client.open_channel.assert_called_once_with(ODD_CHANNEL)
    status.latest_committed_offset_token = "99"
    writer = starter.Writer(client, "SCANS_EAST")
    assert writer.resume_after == "99"

    full = sdk.StreamingIngestError(sdk.StreamingIngestErrorCode.RECEIVER_SATURATED, "full", 429, "")
    channel.append_row.side_effect = [full, full, None]
    writer.append({}, "100")
    assert channel.append_row.call_count == 3
    writer.commit(1)
    status.rows_error_count = 6
    with pytest.raises(RuntimeError, match="2 rows were rejected"):
        writer.commit(1)
    writer.close()


def test_transforms_parse_as_snowflake_sql(sandbox):
    sandbox.cli("migrate", "assess", "--pass")
    tables = sandbox.cli("migrate", "pipe", "--kind", "transform")["tables"]
    # sqlglot does not know CREATE PIPE, so it is given the query inside.
    queries = [re.search(r"SELECT.*'STREAMING'\)\)", table["sql"], re.DOTALL)[0] for table in tables]
    assert [len(sqlglot.parse_one(query, "snowflake").selects) for query in queries] == [4, 8, 4]


def test_a_transform_finds_keys_in_any_case(sandbox):
    sandbox.cli("migrate", "assess", "--pass")
    [table] = sandbox.cli("migrate", "pipe", "--kind", "transform", "--table", "LOYALTY_SCANS")["tables"]
    # Without the cast, which in fakesnow keeps a string's quotes.
    store_code = re.search(r"(NVL.*STORE_CODE.*)::VARCHAR\(10\)", table["sql"])[1].replace("$1", "ROW_IN")
    rows = {
        '{"STORE_CODE": "a"}': '"a"',
        '{"inner": {"Store_Code": "no"}, "store_code": "b"}': '"b"',
        '{"Store_Code": "c"}': '"c"',
        '{"Inner": {"store_code": "no"}, "Store_Code": "d"}': '"d"',
        '{"MY_STORE_CODE": "no"}': None,
    }
    with fakesnow.patch(), snowflake.connector.connect(database="DB", schema="S") as session:
        for row, expected in rows.items():
            query = f"SELECT {store_code} FROM (SELECT PARSE_JSON('{row}') AS ROW_IN)"
            assert session.cursor().execute(query).fetchone() == (expected,)


@pytest.fixture
def ingest_checkout():
    folder = os.environ.get("SNOWDESK_INGEST_CHECKOUT")
    if not folder:
        pytest.skip("SNOWDESK_INGEST_CHECKOUT names no checkout of snowflakedb/snowflake-ingest-java")
    return Path(folder)


# In these programs every such call is the SDK's, so a search of the lines is a second opinion.
CALLS = {
    "import": r"^import net\.snowflake\.ingest\.streaming\.",
    "client-builder": r"ClientFactory\.builder\(",
    "open-request": r"OpenChannelRequest\.builder\(",
    "open-channel": r"\.openChannel\(",
    "insert-row": r"\.insertRow\(",
    "insert-rows": r"\.insertRows\(",
    "offsets": r"\.getLatestCommittedOffsetToken\(",
    "row-errors": r"\.(hasErrors|getInsertErrors)\(",
    "removed": r"\.(isValid|setOnErrorOption)\(",
    "close": r"channel1?\.close\(",
    "shared-client": r"\.setTableName\(request",
}


@pytest.mark.parametrize(
    "name", ["SnowflakeStreamingIngestExample", "IngestTestUtils", "StreamingIngestJavaService"]
)
def test_scanner_on_snowflakes_examples(ingest_checkout, cli, name):
    (path,) = ingest_checkout.rglob(f"{name}.java")
    expected = Counter(
        (number, code)
        for number, line in enumerate(path.read_text().splitlines(), 1)
        for code, call in CALLS.items()
        if re.search(call, line) and not line.lstrip().startswith(("//", "*"))
    )
    findings = cli(ingest_checkout, "migrate", "scan", ingest_checkout)["findings"]
    found = Counter((one["line"], one["code"]) for one in findings if ingest_checkout / one["file"] == path)
    assert len(expected) > 10
    assert found == expected


def test_scanner_leaves_the_file_client_alone(ingest_checkout, cli):
    scan = cli(
        ingest_checkout, "migrate", "scan", ingest_checkout / "src/main/java/net/snowflake/ingest/example"
    )
    assert scan["files"] > 0
    assert scan["findings"] == []
