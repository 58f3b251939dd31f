#pragma once

#include "core/connector/NativeApp.h"
#include "tests/support/Folder.h"
#include "tests/support/Test.h"

namespace snowdesk::test {

// The first line of a connector's setup script.
const QByteArray includeSdk = "EXECUTE IMMEDIATE FROM 'connectors-sdk-components/all.sql';\n";
const QByteArray okBody = "BEGIN\n    RETURN OBJECT_CONSTRUCT('response_code', 'OK');\nEND;";
const QString pauseSource = "src/main/java/com/acme/Pause.java";

// A project on disk that has not been built, so the catalog stands in for the SDK.
class TestApp : public Folder {
public:
    explicit TestApp(const QByteArray& setup, const FileContents& others = {});

    // As it is on disk now.
    NativeApp open() const { return NativeApp::read(path()).value(); }
    QByteArray setup() const { return read("app/setup.sql"); }
    // "code file:line" for each warning and error.
    QStringList problems() const;
};

Status save(const Result<FileEdits>& edits);

// Each of these is one line.
QByteArray sqlProcedure(const QByteArray& header,
                        const QByteArray& statements = "RETURN OBJECT_CONSTRUCT('response_code', 'OK');");
QByteArray javaProcedure(const QByteArray& header, const QByteArray& handler,
                         const QByteArray& imports = "'/connectors-native-sdk.jar', '/acme.jar'");
QByteArray grantToAdmin(const QByteArray& signature);

// A project whose own Java, with this method body on line 5, handles PAUSE_CONNECTOR. `more` starts on
// line 4.
QByteArray pauseSetup(const QByteArray& more = {});
FileContents pauseJava(const QByteArray& body);

} // namespace snowdesk::test
