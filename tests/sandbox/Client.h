#pragma once

#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <QMap>
#include <QSqlDatabase>

#include <atomic>

namespace snowdesk::test {

using Record = QMap<QString, QString>; // without its NULLs
using Records = QList<Record>;

// A connection to the sandbox through QODBC, unixODBC and the sandbox's driver.
class Client {
public:
    // Signs in as the profile says, with the keys in `changed` replaced, or left out where empty.
    explicit Client(const Sandbox& sandbox, const Record& changed = {}, const QString& tail = ";");
    ~Client();

    // The native code of a refused sign-in, and its message.
    Error refusal() const;
    bool isOpen() const { return m_database.isOpen(); }
    QSqlDatabase database() const { return m_database; }

    Result<Records> run(const QString& text);
    // These fail the running test when the statement is refused.
    Records rows(const QString& text);
    QStringList column(const QString& text, const QString& name);
    QString value(const QString& text);
    // The native code that the statement is refused with, or 0.
    int code(const QString& text);

    // From another thread.
    void cancel();

private:
    QSqlDatabase m_database;
    void* m_connection = nullptr;
    std::atomic<void*> m_running = nullptr;
};

// The [sandbox] profile, with its strings unquoted.
Record profileOf(const Sandbox& sandbox);

} // namespace snowdesk::test
