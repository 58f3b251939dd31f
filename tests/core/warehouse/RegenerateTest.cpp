#include "tests/core/warehouse/EmptyProject.h"

#include <QDir>

using namespace snowdesk;

class RegenerateTest : public QObject, test::EmptyProject {
    Q_OBJECT

    const QString m_file = "generated/ANALYTICS/RAW_VAULT/LOAD_H_STORES.sql";

    QString differences(int exit) const
    {
        const test::FileContents before = test::contentsOf(m_project->path());
        const QString found = column(cli({"regenerate", "--check"}, exit)["differences"], "difference");
        return test::contentsOf(m_project->path()) == before ? found : "it wrote";
    }

private slots:
    void init()
    {
        start();
        cli({"load", "define", "H_STORES"});
    }

    void cleanup() { m_sandbox.reset(); }

    void aCheckFindsEachDifferenceAndWritesNothing()
    {
        QCOMPARE(differences(1), "missing");
        cli({"regenerate"});
        m_project->write(m_file, m_project->read(m_file).replace("\n", "\r\n"));
        QCOMPARE(differences(0), "");
        cli({"assign", "H_STORES", "WH_HEAVY"});
        QCOMPARE(differences(1), "changed");
        cli({"load", "remove", "H_STORES"});
        QCOMPARE(differences(1), "stale");
        cli({"regenerate"});
        QCOMPARE(differences(0), "");
    }

    void noLinkIsFollowed_data()
    {
        QTest::addColumn<QString>("link");
        for (const char* link : {"generated", "generated/ANALYTICS", "generated/ANALYTICS/RAW_VAULT",
                                 "generated/ANALYTICS/RAW_VAULT/LOAD_H_STORES.sql"}) {
            QTest::newRow(link) << QString(link);
        }
    }

    void noLinkIsFollowed()
    {
        QFETCH(QString, link);
        const test::Folder outside;
        cli({"regenerate", "--out", outside.path("generated")});
        const test::FileContents before = test::contentsOf(outside.path());
        QVERIFY(QDir().mkpath(QFileInfo(m_project->path(link)).path()));
        QVERIFY(QFile::link(outside.path(link), m_project->path(link)));

        cli({"assign", "H_STORES", "WH_HEAVY"});
        VERIFY_CONTAINS(column(cli({"regenerate"}, 1)["diagnostics"], "message"), "This is a link");
        cli({"load", "remove", "H_STORES"});
        cli({"regenerate"}, link == u"generated" ? 1 : 0);
        QCOMPARE(test::contentsOf(outside.path()), before);
    }
};

SNOWDESK_TEST(RegenerateTest);
#include "RegenerateTest.moc"
