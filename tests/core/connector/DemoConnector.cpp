#include "tests/core/connector/DemoConnector.h"

#include "core/base/Files.h"
#include "core/checkout/Checkout.h"
#include "tests/support/Cli.h"
#include "tests/support/Folder.h"
#include "tests/support/Test.h"

namespace snowdesk::test {

DemoConnector::DemoConnector()
{
    QFile::remove(file("snowdesk.json"));
}

void DemoConnector::replace(const QString& name, const QByteArray& before, const QByteArray& after) const
{
    QVERIFY(bytesOf(file(name)).contains(before));
    VERIFY_OK(writeFile(file(name), bytesOf(file(name)).replace(before, after)));
}

void DemoConnector::appendToSetup(const QByteArray& text) const
{
    VERIFY_OK(writeFile(file("app/setup.sql"), bytesOf(file("app/setup.sql")) + text));
}

Json DemoConnector::run(const QStringList& arguments, int exit) const
{
    const CliRun ran = cli(project(), arguments + QStringList{"--json"});
    [&] { QVERIFY2(ran.exit == exit, qPrintable(ran.err + ran.out)); }();
    return parseJson(ran.out).value_or(Json::object());
}

QStringList DemoConnector::list(const QStringList& arguments, const char* key,
                                const QList<const char*>& fields, int exit) const
{
    QStringList lines;
    for (const Json& item : run(arguments, exit).value(key, Json::array())) {
        QStringList values;
        for (const char* field : fields) {
            values.append(item[field].is_string() ? textAt(item, field) : QString(toBytes(item[field])));
        }
        lines.append(values.join(' '));
    }
    return lines;
}

Plan freshDeployPlan(const Project& project, Connection& connection)
{
    LiveApp live;
    if (const Status read = readForConnector(live, project, connection, {}); !read) {
        qFatal("%s", qPrintable(read.error().text()));
    }
    return planConnector(project, {}, live,
                         Checkout::open(project.root)->origin(connection.identity().user, {}));
}

} // namespace snowdesk::test
