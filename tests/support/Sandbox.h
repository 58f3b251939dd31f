#pragma once

#include <QProcess>
#include <QTemporaryDir>

namespace snowdesk::test {

// Runs snowdesk-sandbox in a temporary folder, with SNOWFLAKE_HOME pointing at it, until destroyed.
class Sandbox {
public:
    explicit Sandbox(const QStringList& arguments = {});
    ~Sandbox();

    QString dir() const { return m_folder.path(); }
    QString project() const { return m_folder.filePath("project"); }
    QString url() const { return m_url; }

    // Sets a switch of docs/sandbox.md, and gives the reply as JSON. A refusal fails the running test.
    QByteArray control(const QString& name, const QByteArray& json = "{}") const;
    // Runs a statement as another user would, and gives {"rows": [{column: text}]}.
    QByteArray sql(const QString& text) const;
    qint64 counter(const char* name) const;

    // Kills the program, and starts it again in the same folder.
    void restart();

private:
    void start();

    QTemporaryDir m_folder;
    QStringList m_arguments;
    QByteArray m_formerHome;
    QProcess m_process;
    QString m_url;
};

} // namespace snowdesk::test
