#include "tests/core/connector/Teammate.h"

#include "core/base/Files.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/Test.h"

#include <QUuid>

namespace snowdesk::test {
namespace {

void copyFiles(const QString& from, const QString& to)
{
    const FileContents files = contentsOf(from);
    for (const auto& [name, bytes] : files.asKeyValueRange()) {
        VERIFY_OK(writeFile(to + '/' + name, bytes));
    }
}

} // namespace

Teammate::Teammate(const DemoConnector& demo)
{
    copyFiles(demo.project(), m_root);
    write("sf_build/shop-connector.jar",
          bytesOf(path("sf_build/shop-connector.jar"))); // newer than its sources
}

Teammate::Teammate(const Teammate& other, const QStringList& options)
{
    QDir().mkpath(m_root);
    git(QStringList{"clone"} + options + QStringList{"file://" + other.path(), "."});
    copyFiles(other.path("sf_build"), path("sf_build"));
    build();
}

void Teammate::write(const QString& name, const QByteArray& bytes) const
{
    VERIFY_OK(writeFile(path(name), bytes));
}

void Teammate::append(const QString& name, const QByteArray& bytes) const
{
    write(name, bytesOf(path(name)) + bytes);
}

void Teammate::rename()
{
    QVERIFY(QDir().rename(m_root, m_root + "-renamed"));
    m_root += "-renamed";
}

void Teammate::build() const
{
    copyFiles(path("app"), path("sf_build"));
    // The archive's comment tells builds apart.
    const QByteArray jar = bytesOf(path("sf_build/shop-connector.jar"));
    write("sf_build/shop-connector.jar", jar.left(jar.lastIndexOf("PK\5\6") + 20) + QByteArray("\x20\0", 2) +
                                             QUuid::createUuid().toByteArray(QUuid::Id128));
}

void Teammate::git(const QStringList& arguments) const
{
    QProcess process;
    process.setWorkingDirectory(m_root);
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.start("git",
                  QStringList{"-c", "user.name=Test", "-c", "user.email=test@example.com"} + arguments);
    QVERIFY2(process.waitForFinished() && process.exitCode() == 0, process.readAll());
}

void Teammate::startGit(const QByteArray& ignored) const
{
    write(".gitignore", ignored);
    git({"init", "--initial-branch=main"});
    commit();
}

void Teammate::commit() const
{
    git({"add", "--all"});
    git({"commit", "--message=Change"});
}

Json Teammate::run(const QStringList& arguments, int exit) const
{
    const CliRun ran = cli(m_root, arguments + QStringList{"--json"});
    [&] { QVERIFY2(ran.exit == exit, qPrintable(ran.err + ran.out)); }();
    return parseJson(ran.out).value_or(Json::object());
}

QStringList Teammate::drift() const
{
    QStringList found;
    for (const Json& step : run({"plan"}).value("steps", Json::array())) {
        if (!textAt(step, "drift").isEmpty() && !textAt(step, "object").startsWith(receiptFolder)) {
            found.append(textAt(step, "object") + ": " + textAt(step, "drift"));
        }
    }
    return found;
}

} // namespace snowdesk::test
