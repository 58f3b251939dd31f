#include "tests/core/connector/TestApp.h"

namespace snowdesk::test {

TestApp::TestApp(const QByteArray& setup, const FileContents& others)
    : Folder({{"snowflake.yml", "definition_version: 2\nentities:\n"
                                "  pkg: {type: application package, manifest: app/manifest.yml, artifacts: "
                                "[{src: sf_build/*, dest: ./}]}\n"
                                "  acme: {type: application, from: {target: pkg}}\n"},
              {"settings.gradle", "rootProject.name = 'acme'\n"},
              {"app/manifest.yml", "manifest_version: 1\nartifacts:\n  setup_script: setup.sql\n"},
              {"app/setup.sql", setup}})
{
    for (const auto& [name, bytes] : others.asKeyValueRange()) {
        write(name, bytes);
    }
}

QStringList TestApp::problems() const
{
    const NativeApp app = open();
    QStringList found;
    for (const Diagnostic& each : app.diagnostics + app.findingDiagnostics()) {
        if (each.severity != Severity::Note) {
            found.append(each.code + ' ' + each.place.text().section('/', -1));
        }
    }
    return found;
}

Status save(const Result<FileEdits>& edits)
{
    return edits ? applyEdits(*edits) : fail(edits.error());
}

QByteArray sqlProcedure(const QByteArray& header, const QByteArray& statements)
{
    return "CREATE OR REPLACE PROCEDURE PUBLIC." + header + " RETURNS VARIANT LANGUAGE SQL AS BEGIN " +
           statements + " END;\n";
}

QByteArray javaProcedure(const QByteArray& header, const QByteArray& handler, const QByteArray& imports)
{
    return "CREATE OR REPLACE PROCEDURE PUBLIC." + header +
           " RETURNS VARIANT LANGUAGE JAVA RUNTIME_VERSION = '11' "
           "PACKAGES = ('com.snowflake:snowpark:1.15.0') IMPORTS = (" +
           imports + ") HANDLER = '" + handler + "';\n";
}

QByteArray grantToAdmin(const QByteArray& signature)
{
    return "GRANT USAGE ON PROCEDURE PUBLIC." + signature + " TO APPLICATION ROLE ADMIN;\n";
}

QByteArray pauseSetup(const QByteArray& more)
{
    return includeSdk + javaProcedure("PAUSE_CONNECTOR()", "com.acme.Pause.pause") +
           grantToAdmin("PAUSE_CONNECTOR()") + more;
}

FileContents pauseJava(const QByteArray& body)
{
    return {
        {pauseSource, "package com.acme;\nimport com.snowflake.connectors.application.lifecycle.pause.*;\n"
                      "public class Pause {\n  public Variant pause(Session s) {\n    " +
                          body + "\n  }\n}\n"}};
}

} // namespace snowdesk::test
