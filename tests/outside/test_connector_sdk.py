"""Snowdesk against the real Connectors SDK: its SQL, its projects and its Java."""

import json
import os
import shutil
import subprocess
import zipfile

import pytest
from harness import ROOT

CATALOG = json.loads((ROOT / "resources/sdk/connectors-2.2.json").read_text())
LIBRARY = "connectors-native-sdk-java/src/main"
EXAMPLE = "examples/connectors-native-sdk-example-java-github-connector"
TEMPLATE = "templates/connectors-native-sdk-template"
SDK_LIBRARIES = ("snowpark", "slf4j-api", "jackson-annotations", "jackson-core", "jackson-databind")
INCLUDES = ("all.sql", "external-connection/setup_external_integration.sql", "task_reactor.sql")


@pytest.fixture
def bare_connector(tmp_path):
    app = tmp_path / "bare/app"
    app.mkdir(parents=True)
    (app / "manifest.yml").write_text("manifest_version: 1\n")
    (app / "setup.sql").write_text(
        "".join(f"EXECUTE IMMEDIATE FROM '{CATALOG['directory']}/{name}';\n" for name in INCLUDES)
    )
    return app.parent


@pytest.fixture
def javac(sdk_checkout, jar, tmp_path):
    """Compiles a project's sources against the SDK's, and gives the folder of its classes."""
    if not shutil.which("javac"):
        pytest.skip("javac is not installed")

    def compile_project(project):
        classes = tmp_path / "classes"
        libraries = os.pathsep.join(str(jar(name)) for name in SDK_LIBRARIES)
        options = ["--release", "11", "-proc:none", "-implicit:none", "-d", classes, "-cp", libraries]
        sources = ["-sourcepath", sdk_checkout / LIBRARY / "java", *project.glob("src/main/java/**/*.java")]
        result = subprocess.run(["javac", *options, *sources], capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return classes

    return compile_project


def unpack_sdk_sql(checkout, folder):
    target = folder / CATALOG["directory"]
    shutil.copytree(checkout / LIBRARY / "resources" / CATALOG["directory"], target)
    for file in target.rglob("*.sql"):
        text = file.read_text()
        for token, value in CATALOG["buildTokens"].items():
            text = text.replace(f"@{token}@", value)
        file.write_text(text)


def problems(report):
    return [(each["code"], each["object"]) for each in report["diagnostics"] if each["severity"] != "note"]


def fill_every_slot(cli, project):
    for builder in CATALOG["builders"]:
        methods = [slot["method"] for slot in builder["slots"]]
        cli(project, "override", "set", builder["procedure"], "--slot", *methods)


def test_the_sdks_sql_parses_to_the_catalog(sdk_checkout, cli, bare_connector):
    def facts(report):
        return [
            {**each, "file": each["file"].removeprefix("app/"), "line": 0} for each in report["procedures"]
        ]

    from_catalog = cli(bare_connector, "procedures")
    unpack_sdk_sql(sdk_checkout, bare_connector / "app")
    parsed = cli(bare_connector, "procedures")
    assert (from_catalog["usesCatalog"], parsed["usesCatalog"]) == (True, False)
    assert parsed["diagnostics"] == []
    assert len(parsed["procedures"]) == 68
    assert facts(parsed) == facts(from_catalog)


def test_each_of_the_sdks_bodies_is_whole_and_passes_our_checks(sdk_checkout, cli, bare_connector, tmp_path):
    unpack_sdk_sql(sdk_checkout, bare_connector / "app")
    bodies = [
        each for each in cli(bare_connector, "procedures", "--definitions")["procedures"] if each["body"]
    ]
    assert len(bodies) == 49
    for procedure in bodies:
        assert procedure["body"].rstrip().rstrip(";").upper().endswith("END")
        (tmp_path / "body.sql").write_text(procedure["body"])
        cli(bare_connector, "override", "set", procedure["signature"], "--sql", tmp_path / "body.sql")


def test_the_sdks_headers_are_the_catalogs(sdk_checkout, cli, bare_connector):
    def headers():
        return [each["header"] for each in cli(bare_connector, "procedures", "--definitions")["procedures"]]

    from_catalog = headers()
    unpack_sdk_sql(sdk_checkout, bare_connector / "app")
    assert headers() == from_catalog


def test_the_github_example(sdk_checkout, cli, tmp_path):
    procedures = cli(sdk_checkout / EXAMPLE, "procedures")["procedures"]
    assert (len(procedures), sum(each["overridden"] for each in procedures)) == (72, 9)
    assert problems(cli(sdk_checkout / EXAMPLE, "check", expect=1)) == [
        ("unknown-procedure", "PUBLIC.FINALIZE_CONFIGURATION(VARIANT)")
    ]

    copy = shutil.copytree(sdk_checkout / EXAMPLE, tmp_path / "example")
    cli(copy, "fix", "unknown-procedure")
    assert "'PUBLIC.FINALIZE_CONNECTOR_CONFIGURATION(VARIANT)'" in (copy / "app/setup.sql").read_text()
    assert problems(cli(copy, "check")) == []


def test_the_template(sdk_checkout, cli):
    procedures = cli(sdk_checkout / TEMPLATE, "procedures")["procedures"]
    assert (len(procedures), sum(each["overridden"] for each in procedures)) == (71, 9)
    assert sum(bool(each["unreached"]) for each in procedures) == 20
    assert problems(cli(sdk_checkout / TEMPLATE, "check")) == []


def test_the_basic_examples_have_no_errors(sdk_checkout, cli):
    manifests = list(sdk_checkout.glob("examples/examples-basic/**/manifest.yml"))
    assert len(manifests) == 3
    for manifest in manifests:
        assert cli(manifest.parent, "procedures")["procedures"]
        cli(manifest.parent, "check", expect=0)


def test_java_for_every_builder_and_slot_compiles(cli, javac, bare_connector):
    fill_every_slot(cli, bare_connector)
    classes = javac(bare_connector)
    assert len(list(classes.rglob("*.class"))) == 17 + 51

    # With the sources gone, only javac's class files can vouch for the handlers.
    shutil.rmtree(bare_connector / "src")
    with zipfile.ZipFile(bare_connector / "app/bare.jar", "w") as archive:
        for file in classes.rglob("*.class"):
            archive.write(file, file.relative_to(classes))
    assert problems(cli(bare_connector, "check")) == []
    setup = bare_connector / "app/setup.sql"
    setup.write_text(setup.read_text().replace(".pauseConnector'", ".pause'"))
    assert problems(cli(bare_connector, "check", expect=1)) == [
        ("handler-not-found", "PUBLIC.PAUSE_CONNECTOR()")
    ]


def test_slots_added_to_hand_written_handlers_compile(cli, javac, tmp_path):
    copy = shutil.copytree(ROOT / "resources/demo/connector", tmp_path / "demo")
    # Filling both of its slots would silence this hook.
    setup = copy / "app/setup.sql"
    setup.write_text(setup.read_text().replace("TEST_CONNECTION", "PING"))
    fill_every_slot(cli, copy)
    assert list(javac(copy).glob("com/example/shop/CustomPauseConnectorStateValidator.class"))
    assert problems(cli(copy, "check")) == []
