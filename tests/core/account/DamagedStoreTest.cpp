#include "core/account/CatalogCache.h"
#include "core/account/LocalStore.h"
#include "core/base/Files.h"
#include "tests/support/Folder.h"
#include "tests/support/Test.h"

#include <QDir>

using namespace snowdesk;

class DamagedStoreTest : public QObject {
    Q_OBJECT

    Diagnostics m_told;

    static std::unique_ptr<LocalStore> open()
    {
        return LocalStore::open("t.sqlite", {"CREATE TABLE t (a)"}).value();
    }
    static QStringList setAside() { return QDir(dataPath({})).entryList({"*.damaged-*[0-9]"}); }

    // Leaves the header and the table's first pages whole.
    static QByteArray fillAndDamage()
    {
        for (int row = 0; row < 20; ++row) {
            std::ignore = open()->run("INSERT INTO t VALUES (?)", {QString(3000, 'x')}).value();
        }
        QByteArray bytes = test::bytesOf(dataPath("t.sqlite"));
        bytes.replace(bytes.size() - 8192, 8192, QByteArray(8192, 'z'));
        std::ignore = writeFile(dataPath("t.sqlite"), bytes);
        return bytes;
    }

private slots:
    void init()
    {
        LocalStore::onSetAside([this](const Diagnostic& finding) { m_told.append(finding); });
    }

    void damageThatTwoHoldersMeetIsSetAsideOnce()
    {
        const QByteArray damaged = fillAndDamage();
        const auto first = open();
        const auto second = open();
        VERIFY_OK(first->transaction([&]() -> Status {
            TRY(first->run("INSERT INTO t VALUES ('kept')"));
            return {};
        }));
        QSqlQuery rows = second->run("SELECT max(a) FROM t").value();
        QVERIFY(rows.next());
        QCOMPARE(rows.value(0), "kept");
        QCOMPARE(m_told.size(), 1);
        QCOMPARE(setAside().size(), 1);
        VERIFY_CONTAINS(m_told.first().message, setAside().first());
        QCOMPARE(test::bytesOf(dataPath(setAside().first())), damaged);
    }

    void rowsThatEndEarlyAreAnError()
    {
        fillAndDamage();
        const auto store = open();
        QSqlQuery rows = store->run("SELECT a FROM t").value();
        while (rows.next()) {
        }
        VERIFY_FAILS(store->checkRead(rows), "malformed");
        QCOMPARE(m_told.size(), 1);
    }

    void aNewerFileIsNotDamaged()
    {
        VERIFY_OK(open()->run("PRAGMA user_version = 9"));
        VERIFY_FAILS(LocalStore::open("t.sqlite", {"CREATE TABLE t (a)"}), "A newer Snowdesk");
        QVERIFY(setAside().isEmpty());
    }

    void aDamagedCacheIsRebuiltInSilence()
    {
        VERIFY_OK(writeFile(dataPath("cache.sqlite"), QByteArray(9000, 'z')));
        QVERIFY(!cachedCatalog("a"));
        VERIFY_OK(cacheCatalog({.scope = "a"}));
        QVERIFY(cachedCatalog("a"));
        QVERIFY(m_told.isEmpty() && setAside().isEmpty());
    }

    void theCacheDropsTheScopesReadLongestAgo()
    {
        for (int scope = 0; scope < 40; ++scope) {
            VERIFY_OK(cacheCatalog({.scope = QString::number(scope)}));
            VERIFY_OK(cacheCatalog({.scope = "in use"}));
        }
        QVERIFY(cachedCatalog("in use") && cachedCatalog("9"));
        QVERIFY(!cachedCatalog("8"));
    }
};

SNOWDESK_TEST(DamagedStoreTest);
#include "DamagedStoreTest.moc"
