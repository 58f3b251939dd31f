#include "core/warehouse/verification/Verification.h"

#include "tests/core/warehouse/Sample.h"
#include "tests/support/Test.h"

using namespace snowdesk;

class VerificationTest : public QObject {
    Q_OBJECT

    static PastQuery call(qint64 start, const QString& name = "DB.VAULT.LOAD_H_ORDERS")
    {
        return {"call", "call " + name + "()", "CALL", "1", "OWN", true, start, start + 10};
    }

    static PastQuery insert(qint64 start, const QString& warehouse,
                            const QString& table = "DB.VAULT.H_ORDERS", const QString& session = "1")
    {
        return {"insert", "INSERT INTO " + table + " SELECT 1", "INSERT", session, warehouse, true, start,
                start + 1};
    }

    static QString verdict(const QList<PastQuery>& queries, const QString& assigned = "WH",
                           qint64 completeAfter = 0)
    {
        const ObjectRow row{"DB.VAULT.H_ORDERS",
                            std::make_shared<CatalogObject>(test::table("VAULT", "H_ORDERS")),
                            {assigned},
                            "hub"};
        const RunEvidence evidence = judgeRuns({row}, {}, {queries, completeAfter}).first();
        return confirmationName(evidence.verdict) + ' ' + evidence.observed.join('+');
    }

private slots:
    void judgesTheDmlOfTheLatestRun()
    {
        QCOMPARE(verdict({call(100), insert(101, "OLD"), call(200), insert(201, "WH")}), "confirmed WH");
        QCOMPARE(verdict({call(100), insert(101, "OLD"), insert(103, "WH")}), "mismatch OLD+WH");
        QCOMPARE(verdict({call(100, "load_h_orders"), insert(101, "WH")}), "confirmed WH");
    }

    void anUnassignedLoadBelongsOnItsCallers()
    {
        QCOMPARE(verdict({call(100), insert(101, "OWN")}, {}), "confirmed OWN");
        QCOMPARE(verdict({call(100), insert(101, "WH")}, {}), "mismatch WH");
    }

    void anOverloadsRunIsNotEvidence()
    {
        const auto verdictAfter = [](const QString& arguments) {
            const auto object = std::make_shared<CatalogObject>(CatalogObject{
                .name = {"DB", "OPS", "P"}, .type = ObjectType::Procedure, .arguments = "(NUMBER, NUMBER)"});
            object->declaration = "CREATE PROCEDURE P(A INT, B INT DEFAULT 1) RETURNS INT AS ''";
            PastQuery called = call(100);
            called.text = "CALL DB.OPS.P_ROUTED" + arguments;
            return judgeRuns({{object->fullName(), object, {"WH"}}}, {}, {{called, insert(101, "WH")}})
                .first()
                .verdict;
        };
        QCOMPARE(verdictAfter("()"), Confirmation::NoEvidence);
        QCOMPARE(verdictAfter("(1)"), Confirmation::Confirmed);
        QCOMPARE(verdictAfter("(1, F(2, 3))"), Confirmation::Confirmed);
        QCOMPARE(verdictAfter("(1, 2, 3)"), Confirmation::NoEvidence);
    }

    void nothingElseIsEvidence()
    {
        QCOMPARE(verdict({call(100)}, "OWN"), "no evidence ");
        QCOMPARE(verdict({call(100), insert(111, "WH"), insert(101, "WH", "DB.VAULT.H_ORDERS_2"),
                          insert(101, "WH", "DB.VAULT.H_ORDERS", "2")}),
                 "no evidence ");
        QCOMPARE(verdict({call(100), insert(105, "WH")}, "WH", 103), "no evidence ");
    }
};

SNOWDESK_TEST(VerificationTest);
#include "VerificationTest.moc"
