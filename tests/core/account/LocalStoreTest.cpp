#include "core/account/LocalStore.h"

#include "core/base/Parallel.h"
#include "tests/support/Test.h"

using namespace snowdesk;

class LocalStoreTest : public QObject {
    Q_OBJECT

private slots:
    void manyThreadsCanCreateTheSameStore()
    {
        constexpr int threads = 8;
        for (int round = 0; round < 20; ++round) {
            const auto open = [&] {
                return LocalStore::open(QString("race-%1.sqlite").arg(round), {"CREATE TABLE t (a)"});
            };
            VERIFY_OK(forEachIndex(threads, threads, [&](qsizetype) -> Status {
                TRY_LET(store, open());
                TRY(store->run("INSERT INTO t VALUES (1)"));
                return {};
            }));
            const auto store = open().value();
            QSqlQuery count = store->run("SELECT COUNT(*) FROM t").value();
            QVERIFY(count.next());
            QCOMPARE(count.value(0), threads);
        }
    }

    void aRefusedCommitLeavesNoTransactionOpen()
    {
        const auto store =
            LocalStore::open("commit.sqlite",
                             {"CREATE TABLE t (a PRIMARY KEY, b REFERENCES t DEFERRABLE INITIALLY DEFERRED)"})
                .value();
        VERIFY_OK(store->run("PRAGMA foreign_keys = ON"));
        const auto insert = [&](int parent) {
            return store->transaction([&]() -> Status {
                TRY(store->run("INSERT INTO t VALUES (1, ?)", {parent}));
                return {};
            });
        };
        VERIFY_FAILS(insert(2), "FOREIGN KEY");
        VERIFY_OK(insert(1));
    }
};

SNOWDESK_TEST(LocalStoreTest);
#include "LocalStoreTest.moc"
