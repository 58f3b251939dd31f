#include "core/project/Validation.h"
#include "core/warehouse/assignment/AssignmentSheet.h"
#include "core/warehouse/assignment/ScheduledPlan.h"
#include "core/warehouse/assignment/SettingsEdits.h"
#include "core/warehouse/generation/KeyProposal.h"
#include "core/warehouse/generation/LoadProposal.h"
#include "tests/core/warehouse/Sample.h"
#include "tests/support/Test.h"

using namespace snowdesk;

class AssignmentTest : public QObject {
    Q_OBJECT

    test::Sample m_sample;

    QString routing(const QString& glob) const
    {
        const Assignment assignment = m_sample.row(glob).assignment;
        return assignment.value + " by " + assignment.source();
    }

    QString import(const QString& text)
    {
        QStringList problems;
        for (const Diagnostic& problem :
             importAssignments(m_sample.project, m_sample.rows(), text, "a.csv")) {
            problems.append(problem.error().text());
        }
        return problems.join('\n');
    }

    Status define(const QString& glob, const LoadRequest& request = {})
    {
        return requireNoErrors(
            defineLoads(m_sample.project, m_sample.rows(), matchObjects(m_sample.rows(), glob), request));
    }

private slots:
    void init()
    {
        m_sample = {};
        m_sample.project.properties = {{"tier", PropertyType::Choice, "tin", {"Gold", "tin"}, {"table"}}};
    }

    void ownValueThenFirstRuleThenDefault()
    {
        m_sample.project.rules = {{.schema = "old", .properties = {{"tier", "Gold"}}},
                                  {.properties = {{"warehouse", "BIG"}}, .rows = {5000}},
                                  {.name = "h_*", .properties = {{"warehouse", "HUBS"}}}};
        QCOMPARE(routing("VAULT.H_ORDERS"), "BIG by rule 2");
        QCOMPARE(routing("OLD.H_ORDERS"), "HUBS by rule 3");
        QCOMPARE(routing("H_TASK"), "HUBS by rule 3");
        QCOMPARE(routing("H_PROC"), " by default");
        VERIFY_OK(setOwnValue(m_sample.project, {m_sample.row("VAULT.H_ORDERS")}, "warehouse", " mine "));
        QCOMPARE(routing("VAULT.H_ORDERS"), "MINE by object");

        const auto tier = [&](const QString& glob) {
            return assignmentOf(m_sample.project, *m_sample.row(glob).object, m_sample.project.properties[0])
                .value;
        };
        QCOMPARE(tier("OLD.*") + tier("STG_*") + tier("H_TASK"), "Goldtin");
        VERIFY_FAILS(setOwnValue(m_sample.project, {m_sample.row("H_TASK")}, "tier", "Gold"), "applies only");
    }

    void aPropertyTakesItsValuesAlong()
    {
        m_sample.project.rules = {{.properties = {{"tier", "Gold"}}}};
        defineProperty(m_sample.project, "tier", {"Level"});
        QVERIFY(!normalize(m_sample.project));
        QCOMPARE(countUses(m_sample.project, "level"), 1);
        VERIFY_OK(removeProperty(m_sample.project, "level"));
        QVERIFY(m_sample.project == ProjectFile());
    }

    void readsSizesAsTyped()
    {
        QCOMPARE(parseSizeLimit("5,000")->value(), 5000);
        QCOMPARE(parseSizeLimit("2.5m")->value(), 2'500'000);
        QCOMPARE(parseSizeLimit(" 10 GB")->value(), 10'000'000'000);
        VERIFY_FAILS(parseSizeLimit("1.000"), "not a size");
    }

    void importsNamesAsPeopleWriteThem()
    {
        QCOMPARE(
            import("Routing\n\nTIER;Object;Warehouse\ngold; vault.h_orders ;wh_a\n;;\n;Order lines;wh_b\n"
                   ";h_proc(int);wh_c\nGOLD;DB.VAULT.H_ORDERS;WH_A"),
            "");
        QCOMPARE(m_sample.project.objects["DB.VAULT.H_ORDERS"].properties,
                 Properties({{"tier", "Gold"}, {"warehouse", "WH_A"}}));
        QCOMPARE(routing("Order lines") + routing("H_PROC"), "WH_B by objectWH_C by object");

        const QByteArray sheet = exportAssignments(m_sample.project, m_sample.rows());
        const ProjectFile exported = m_sample.project;
        m_sample.project.objects = {{"DB.OPS.H_TASK", {{{"warehouse", "STRAY"}}}}};
        QCOMPARE(import(sheet), "");
        QVERIFY(!normalize(m_sample.project));
        QVERIFY(m_sample.project == exported);
    }

    void anImportWithProblemsAppliesNothing()
    {
        const QString problems =
            import("object,warehouse\nH_TASK,A\nNOPE,A\nH_ORDERS,A\nOPS.H_TASK,B\n,A\nSTG_ORDERS,a b");
        for (const char* part : {"a.csv:3: No object is named NOPE", "a.csv:4: H_ORDERS is ambiguous",
                                 "a.csv:5: This row and line 2 disagree", "a.csv:6: The row names no object",
                                 "a.csv:7: a b is not a valid name"}) {
            VERIFY_CONTAINS(problems, part);
        }
        VERIFY_CONTAINS(import("object,warehose\nH_TASK,A"), "a.csv:1: The header names no property");
        QVERIFY(m_sample.project.objects.isEmpty());
    }

    void warnsOfAColumnThatIsNoProperty()
    {
        QCOMPARE(import("object,Notes,warehouse\nH_TASK,ask Ops,A"),
                 "a.csv:1: The column notes is no property, so it is ignored.");
        QCOMPARE(routing("H_TASK"), "A by object");
    }

    void proposesLoadsFromColumns()
    {
        VERIFY_OK(define("VAULT.?_*"));
        QVERIFY(m_sample.project.objects["DB.VAULT.H_ORDERS"].load ==
                LoadDefinition({"hub",
                                "DB.STAGE.STG_ORDERS",
                                {"ORDER_HK"},
                                {"ORDER_HK", "LOAD_DTS", "NUMBER"},
                                "LOAD_DTS"}));
        VERIFY_OK(define("S_*", {.keys = "order_hk, status"}));
        const LoadDefinition satellite = *m_sample.project.objects["DB.VAULT.S_ORDER_LINES"].load;
        QCOMPARE(satellite.keys, QStringList({"ORDER_HK", "STATUS"}));
        QCOMPARE(satellite.mapping, NameMap({{"HASHDIFF", "LINE_HASHDIFF"}}));
    }

    void proposesKeys_data()
    {
        QTest::addColumn<QString>("table"); // template | name | columns | primary key
        QTest::addColumn<QString>("keys");
        const QList<std::pair<const char*, const char*>> cases = {
            {"merge|BALANCES|ACCOUNT_ID LDTS AMOUNT|ACCOUNT_ID LDTS", "ACCOUNT_ID LDTS"},
            {"mine|BALANCES|ACCOUNT_ID LDTS AMOUNT|ACCOUNT_ID LDTS", "ACCOUNT_ID LDTS"},
            {"satellite|BALANCES|ACCOUNT_ID LDTS HASHDIFF|ACCOUNT_ID LDTS HASHDIFF", "ACCOUNT_ID"},
            {"mine|S_BALANCES|ACCOUNT_HK LDTS HASHDIFF|ACCOUNT_HK LDTS", "ACCOUNT_HK"},
            {"hub|H_ORDERS|ORDER_ID HK_ORDER LDTS|", "HK_ORDER"},
            {"link|L_ORDER_CUSTOMERS|CUSTOMER_HK ORDER_HK ORDER_CUSTOMER_HK|", "ORDER_CUSTOMER_HK"},
            {"link|L_SALE|HK_H_CUSTOMER HK_L_SALE|", "HK_L_SALE"},
            {"link|L_SALE|CUSTOMER_HK ORDER_HK|", ""},
            {"merge|CATEGORIES|PARENT_ID CATEGORY_ID|", "CATEGORY_ID"},
            {"merge|ADDRESSES|CITY_ID ADDRESS_ID|", "ADDRESS_ID"},
            {"merge|ORDERS|CUSTOMER_ID ID|", "ID"},
            {"merge|ORDER_LINES|ORDER_ID PRODUCT_ID|", ""}};
        for (const auto& [table, keys] : cases) {
            QTest::newRow(table) << table << keys;
        }
    }

    void proposesKeys()
    {
        QFETCH(const QString, table);
        const QStringList parts = table.split('|');
        CatalogObject target = test::table("S", parts[1], parts[2]);
        target.primaryKey = parts[3].split(' ', Qt::SkipEmptyParts);
        QTEST(proposeKeys(target, {.templateName = parts[0], .loadTime = "LDTS", .hashDiff = "HASHDIFF"})
                  .join(' '),
              "keys");
    }

    void proposedKeysFollowTheTemplateAndTypedOnesStay()
    {
        m_sample.catalog.objects[1].primaryKey = QStringList{"ORDER_HK", "LOAD_DTS"};
        const auto keysAfter = [&](const LoadRequest& request) {
            return define("S_*", request)
                       ? m_sample.project.objects["DB.VAULT.S_ORDER_LINES"].load->keys.list().join(' ')
                       : "refused";
        };
        QCOMPARE(keysAfter({}), "ORDER_HK");
        QCOMPARE(keysAfter({.templateName = "merge"}), "ORDER_HK LOAD_DTS");
        QCOMPARE(keysAfter({.keys = "STATUS"}), "STATUS");
        QCOMPARE(keysAfter({.templateName = "satellite"}), "STATUS");
    }

    void anotherSourceKeepsChosenColumns()
    {
        m_sample.catalog.objects.append(test::table("STAGE", "THIN", "ORDER_HK LOAD_DTS"));
        const auto columnsAfter = [&](const LoadRequest& request) {
            return define("VAULT.H_*", request)
                       ? m_sample.project.objects["DB.VAULT.H_ORDERS"].load->columns.list().join(' ')
                       : "refused";
        };
        QCOMPARE(columnsAfter({.source = "THIN"}), "ORDER_HK LOAD_DTS");
        QCOMPARE(columnsAfter({.source = "STG_ORDERS"}), "ORDER_HK LOAD_DTS NUMBER");
        QCOMPARE(columnsAfter({.columns = "LOAD_DTS, ORDER_HK"}), "LOAD_DTS ORDER_HK");
        QCOMPARE(columnsAfter({.source = "THIN"}), "LOAD_DTS ORDER_HK");
        QCOMPARE(columnsAfter({.source = "STG_ORDERS"}), "LOAD_DTS ORDER_HK");
    }

    void anExportImportsWithANamesakeTaskAndANarrowedProperty()
    {
        m_sample.catalog.objects.append({.name = {"DB", "VAULT", "H_ORDERS"}, .type = ObjectType::Task});
        markNamesakeTasks(m_sample.catalog, m_sample.project);
        m_sample.project.objects["DB.OPS.H_TASK"].properties = {{"tier", "Gold"}};
        QCOMPARE(import(QString::fromUtf8(exportAssignments(m_sample.project, m_sample.rows()))), "");
    }

    void aDynamicTablesHiddenWarehouseIsNotServerless()
    {
        m_sample.catalog.objects = {{.name = {"DB", "S", "DAILY"}, .type = ObjectType::DynamicTable}};
        m_sample.catalog.warehouses = {{"WH"}};
        VERIFY_OK(setOwnValue(m_sample.project, m_sample.rows(), "warehouse", "WH"));
        const Plan plan = planScheduled(m_sample.project, {}, m_sample.catalog);
        QVERIFY(plan.steps.isEmpty());
        VERIFY_FAILS(requireNoErrors(plan.diagnostics), "OPERATE");
    }

    void aLoadThatCannotWorkIsRefused()
    {
        VERIFY_FAILS(define("VAULT.*"), "No table looks like its source");
        VERIFY_FAILS(define("S_*", {.mapping = "STATUS = STATE"}), "STG_ORDERS has no column STATE");
        VERIFY_FAILS(define("VAULT.H_*", {.templateName = "satellite"}), "needs \"hashDiff\"");
        VERIFY_FAILS(define("VAULT.H_*", {.source = "vault.h_orders"}), "its own target");
        QVERIFY(m_sample.project.objects.isEmpty());
    }
};

SNOWDESK_TEST(AssignmentTest);
#include "AssignmentTest.moc"
