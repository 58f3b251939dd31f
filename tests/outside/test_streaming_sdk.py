"""Snowflake's own streaming SDK signs in to the sandbox, reads statuses, and must agree with Snowdesk."""

import http.client
import json
import os
import ssl
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from urllib.parse import quote

import pytest

pytestmark = pytest.mark.skipif(
    not find_spec("snowflake") or not find_spec("snowflake.ingest"),
    reason="snowpipe-streaming is not installed",
)

# The SDK will not start without somewhere to upload rows, and settings for doing so. None are sent.
TUNING = """max_client_lag_seconds rowset_flush_threshold_kb max_buffered_kb_for_rowset_mode
    rowset_threshold_lookback_seconds rowset_threshold_ewma_weight target_file_size_compressed_mb
    cpu_throttle_high_watermark_percent cpu_throttle_low_watermark_percent
    mem_throttle_high_watermark_percent mem_throttle_low_watermark_percent"""
STAGE = {
    "location_type": "S3",
    "location": "unused/unused",
    "path": "unused",
    "bucket_name": "unused",
    "path_prefix": "unused",
    "region": "us-west-2",
    "use_s3_regional_url": False,
    "expiry_time_ms": int(time.time() + 86400) * 1000,
    "parameters": dict.fromkeys(TUNING.split(), 1),
    "creds": {"AWS_KEY_ID": "none", "AWS_SECRET_KEY": "none", "AWS_TOKEN": "none"},
}
PIPE_INFO = {
    "rowset_stage_location": STAGE,
    "durable_stage_location": STAGE,
    "encryption_info": {"pipe_key_id": 1, "pipe_key": "A" * 43 + "=", "diversifier": "none"},
    "parameter_overrides": {},
}


class TlsFront(BaseHTTPRequestHandler):
    """The SDK speaks only HTTPS. This passes its calls to the sandbox, and poses as the ingest host."""

    def do_POST(self):
        front, sandbox = "127.0.0.1", self.server.sandbox  # the SDK adds the port itself
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if ":pipe-info" in self.path:
            status, reply = 200, json.dumps(PIPE_INFO).encode()
        else:
            headers = {
                name: value for name, value in self.headers.items() if name.lower() != "content-length"
            }
            link = http.client.HTTPConnection(sandbox)
            link.request(
                self.command, self.path, body.replace(quote(front).encode(), quote(sandbox).encode()), headers
            )
            answer = link.getresponse()
            status, reply = answer.status, answer.read().replace(sandbox.encode(), front.encode())
        self.send_response(status)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST


@pytest.fixture
def read_with_sdk(sandbox, tmp_path):
    certificate, key = tmp_path / "front.crt", tmp_path / "front.key"
    request = "openssl req -x509 -newkey rsa:2048 -noenc -days 1 -subj /CN=sandbox"
    extensions = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE"
    subprocess.run([*f"{request} {extensions}".split(), "-out", certificate, "-keyout", key], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    server = ThreadingHTTPServer(("127.0.0.1", 0), TlsFront)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    server.sandbox = sandbox.url.removeprefix("http://")
    threading.Thread(target=server.serve_forever).start()

    def read(pipe, names, **sign_in):
        properties = {key: sandbox.profile[key] for key in ("account", "user", "host")}
        properties |= sign_in or {"private_key_file": sandbox.profile["private_key_file"]}
        properties |= {"url": f"https://127.0.0.1:{server.server_port}", "port": server.server_port}
        properties["enable_telemetry_reporting"] = "false"
        # A process of its own, because the SDK retries for minutes and cannot be interrupted.
        subprocess.run(
            [sys.executable, __file__, json.dumps([properties, pipe, names]), tmp_path / "statuses.json"],
            env=os.environ | {"SSL_CERT_FILE": str(certificate), "SS_LOG_LEVEL": "warn"},
            timeout=30,
            check=True,
        )
        return json.loads((tmp_path / "statuses.json").read_text())

    yield read
    server.shutdown()


@pytest.mark.parametrize("pipe", ["ORDER_EVENTS_PIPE", "CLICKSTREAM_PIPE", "TILL_RECEIPTS-STREAMING"])
def test_the_sdk_and_snowdesk_agree(sandbox, read_with_sdk, pipe):
    sandbox.control("channel", pipe=f'INGEST.EVENTS."{pipe}"', stopped=True)
    listed = sandbox.cli("channels", "--readings", 1, expect=1)["channels"]
    ours = {channel["name"]: channel for channel in listed if pipe in channel["pipe"]}

    theirs = read_with_sdk(pipe, list(ours))

    assert len(theirs) == len(ours) >= 12
    for name, status in theirs.items():
        assert status == {field: ours[name][field] for field in status}
    assert sandbox.control("counters")["channelWrites"] == 0


@pytest.mark.parametrize("method", ["JWT", "PAT"])
def test_the_sandbox_takes_the_role_as_the_sdk_names_it(sandbox, read_with_sdk, method):
    sandbox.control("variants", statusRole="STREAM_WRITER")
    secret = {
        "JWT": {"private_key_file": sandbox.profile["private_key_file"]},
        "PAT": {"personal_access_token": (sandbox.dir / "token").read_text()},
    }[method]

    theirs = read_with_sdk(
        "ORDER_EVENTS_PIPE", ["SHOP_ORDERS_7"], authorization_type=method, role="STREAM_WRITER", **secret
    )

    assert theirs["SHOP_ORDERS_7"]["rows_rejected"] >= 1284


def statuses_by_sdk(properties, pipe, names):
    from snowflake.ingest.streaming import StreamingIngestClient

    client = StreamingIngestClient("check", "INGEST", "EVENTS", pipe, properties=properties)
    return {
        name: {
            "status_code": status.status_code,
            "offset": status.latest_committed_offset_token,
            "rows_inserted": status.rows_inserted_count,
            "rows_rejected": status.rows_error_count,
            "last_error": status.last_error_message,
            "latency_ms": round(status.server_avg_processing_latency.total_seconds() * 1000),
        }
        for name, status in client.get_channel_statuses(names).items()
    }


if __name__ == "__main__":
    with open(sys.argv[2], "w") as output:
        json.dump(statuses_by_sdk(*json.loads(sys.argv[1])), output)
