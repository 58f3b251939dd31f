#include "core/base/Seal.h"
#include "core/sql/Splitter.h"
#include "core/warehouse/generation/GeneratedFiles.h"
#include "tests/core/warehouse/Sample.h"
#include "tests/support/Folder.h"
#include "tests/support/Test.h"

#include <rapidcheck.h>

using namespace snowdesk;

class GenerationTest : public QObject {
    Q_OBJECT

    test::Sample m_sample;

    ObjectSettings& hub() { return m_sample.project.objects["DB.VAULT.H_ORDERS"]; }

    Result<QString> bodyFrom(const QString& text)
    {
        m_sample.project.templates["hub"] = text;
        const Generation generation = m_sample.generate();
        TRY(requireNoErrors(generation.diagnostics));
        return *generation.procedures.first().definition.body;
    }

private slots:
    void init()
    {
        m_sample = {};
        hub() = {{{"warehouse", "WH"}},
                 LoadDefinition{"hub", "DB.STAGE.STG_ORDERS", {"K"}, {"K", "T", "A"}, "T", {}, {{"A", "B"}}}};
        m_sample.project.templates = {
            {"part", "SELECT 1;\nSELECT {{nope}};"}, {"list", "{{name}}{{comma}}"}, {"brace", "{"}};
    }

    void switchesOnlyWhenAssigned()
    {
        const sql::Procedure routed = m_sample.generate().procedures.first().definition;
        QCOMPARE(routed.executeAs, "CALLER");
        QCOMPARE(routed.body->count("USE WAREHOUSE IDENTIFIER(:callers_warehouse)"), 2);
        hub().properties.clear();
        QVERIFY(!m_sample.generate().procedures.first().replaceStatement().contains("USE"));
    }

    void givesValuesQuotedForTheirPlace()
    {
        m_sample.project.properties = {{"note", PropertyType::Text, "it's\n<a>"},
                                       {"audit", PropertyType::Flag},
                                       {"spare", PropertyType::Warehouse, "WH"}};
        m_sample.project.parameters = {{"days", "-7"}, {"code", "007"}};
        m_sample.environment = {.databases = {{"DB", "DEV"}}, .warehouses = {{"WH", "\"wh dev\""}}};
        const auto body =
            bodyFrom("{{! gone }}\n-- {{properties.note}}\nSELECT {{properties.note}}, {{properties.audit}}, "
                     "{{properties.spare}}, "
                     "{{parameters.days}}, {{parameters.code}}, {{#attributes}}{{from}}{{/attributes}}, "
                     "{{#columns}}{{> list}}{{/columns}}"
                     "{{#is.audit}}, 1{{/is.audit}}{{#hashDiff}}, 2{{/hashDiff}} FROM {{source}}");
        VERIFY_OK(body);
        VERIFY_CONTAINS(*body, "USE WAREHOUSE \"wh dev\";\n\n    -- 'it''s");
        VERIFY_CONTAINS(body->section("-- ", 2).section('\n', 0, 0), "<a>'");
        VERIFY_CONTAINS(*body,
                        "<a>', FALSE, \"wh dev\", (-7), '007', B, K, T, A FROM DEV.STAGE.STG_ORDERS\n    ;");
    }

    void refusesATemplateWithItsLine_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const QString& text, const char* message) {
            QTest::newRow(message) << text << QString(message);
        };
        row("SELECT\n{{#hashDiff}}\n{{nme}}{{/hashDiff}}", "There is no name \"nme\"");
        row("SELECT 1;\n{{> part}}", "template part:2: ");
        row("SELECT\n{{hashDiff.name}}", "template hub:2: ");
        row("SELECT\n\n{{#keys}}", "hub:3: DB.VAULT.H_ORDERS: Unclosed section");
        row("{{! a\nb }}\r\nSELECT {{{target}}", "hub:3: DB.VAULT.H_ORDERS: Unclosed tag.");
        row("SELECT 1\n{{/keys}}", "hub:2: DB.VAULT.H_ORDERS: Unopened section \"keys\".");
        row("{{nme}}\n{{#keys}}\n{{#first}}{{/keys}}{{/first}}",
            "hub:2: DB.VAULT.H_ORDERS: Unclosed section \"keys\".");
        row("SELECT 1\n{{=<% %>=}}", "hub:2: DB.VAULT.H_ORDERS: A template cannot change its delimiters.");
        row("SELECT {{=x}}", "Invalid set delimiter tag.");
        row("SELECT {{> brace}}{{target}}", "runs into");
        row("SELECT {{name}}", "belongs to a column");
        row("SELECT {{columns}}", "is a section");
        row("{{> link}}", "includes itself");
        row("SELECT '{{target}}'", "already quoted");
        row("SELECT 'a", "never closes");
        row("IF (TRUE) THEN\nreturn 1; END IF;", "hub:2: DB.VAULT.H_ORDERS: A template cannot RETURN");
        row("{{#hasKeys}}USE WAREHOUSE X;{{/hasKeys}}", "cannot USE");
        row("DELETE FROM {{target}};\nINSERT INTO OPS.LOG SELECT 1;", "OPS.LOG is not a full name");
        row("SELECT 1 FROM {{source}} JOIN other ON TRUE", "OTHER is not a full name");
        row("-- nothing", "holds no statement");
        row(QString("{{#first}}").repeated(5000), "1,000 tags");
        row(QString("{{#columns}}").repeated(3) + QString("{{/columns}}").repeated(3), "two deep");
    }

    void refusesATemplateWithItsLine()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        VERIFY_FAILS(bodyFrom(text), message);
    }

    void takesAnyKindOfLineEnd()
    {
        const QString text = "DELETE FROM {{target}} -- old rows\nWHERE 1 > 2;";
        for (const char* end : {"\r\n", "\r"}) {
            QCOMPARE(bodyFrom(QString(text).replace('\n', end)).value(), bodyFrom(text).value());
        }
    }

    void takesAnySpellingOfATag()
    {
        QCOMPARE(
            bodyFrom("\uFEFF{{! a\nb }}\nSELECT {{ # keys }}{{{ name }}}, {{&from}}{{/ keys\n}}, {'a': 1}")
                .value(),
            bodyFrom("SELECT K, K, {'a': 1}").value());
    }

    void acceptsNamesThatAreNoTables()
    {
        VERIFY_OK(bodyFrom(
            "INSERT INTO {{schema}}.LOG WITH a(x) AS (SELECT EXTRACT(YEAR FROM t) FROM A.B.C) "
            "SELECT TRIM(x), NTH_VALUE(x, 2) FROM FIRST OVER (ORDER BY x) FROM a, LATERAL FLATTEN(x) "
            "JOIN TABLE(GENERATOR(ROWCOUNT => 1)) USING (x) WHERE x IS DISTINCT FROM y;"));
    }

    void anyNameGivesOneSealedStatement()
    {
        QVERIFY(rc::check([&] {
            const QStringList pieces = {"a",  "1",  " ", ".",  "\"",    "'",  "$$",
                                        "\\", "\n", ";", "--", "{{x}}", "%1", "表"};
            QString stored;
            for (const int index : *rc::gen::nonEmpty(
                     rc::gen::resize(20, rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 14))))) {
                stored += pieces[index];
            }
            const QString name = sql::quoteName(stored);
            const QString templateName = shippedTemplates[*rc::gen::inRange(0, 6)];
            m_sample.project.objects = {
                {"DB." + name + '.' + name,
                 {{{"warehouse", name}},
                  LoadDefinition{templateName, "A.B." + name, {name}, {name, "T", "H"}, "T", "H"}}}};
            const Generation generation = m_sample.generate();
            RC_ASSERT(generation.procedures.size() == 1);
            const QString script = generation.procedures[0].replaceStatement() + ';';
            const auto parsed = sql::parseProcedure(sql::split(script).statements.value(0).text);
            RC_ASSERT(parsed && *parsed == generation.procedures[0].definition);
            RC_ASSERT(checkSeal(*parsed->body) == Seal::Intact && sql::isPlainName(parsed->name.last()));
            RC_ASSERT(parsed->body->contains("USE WAREHOUSE " + name + ';') &&
                      parsed->body->contains("staged." + name));
        }));
    }

    void wrapsWithTheSameArguments()
    {
        m_sample.project.objects = {{"DB.OPS.H_PROC(NUMBER)", {{{"warehouse", "WH"}}}}};
        VERIFY_FAILS(requireNoErrors(m_sample.generate().diagnostics), "declaration is not known");
        m_sample.catalog.objects.last().declaration =
            "CREATE PROCEDURE H_PROC(\"N\" NUMBER(9,2) DEFAULT 1) RETURNS FLOAT NOT NULL AS ''";
        const QString wrapper = m_sample.generate().procedures.value(0).replaceStatement();
        VERIFY_CONTAINS(wrapper, "DB.OPS.H_PROC_ROUTED(N NUMBER(9,2) DEFAULT 1)");
        VERIFY_CONTAINS(wrapper, "call_result FLOAT;");
        VERIFY_CONTAINS(wrapper, "CALL DB.OPS.H_PROC(:N) INTO :call_result;");

        m_sample.catalog.objects.last().declaration =
            "CREATE PROCEDURE H_PROC(N IN NUMBER) RETURNS INT AS ''";
        VERIFY_CONTAINS(m_sample.generate().procedures.value(0).replaceStatement(), "_ROUTED(N IN NUMBER)");
        m_sample.catalog.objects.last().declaration =
            "CREATE PROCEDURE H_PROC(N out NUMBER) RETURNS INT AS ''";
        VERIFY_FAILS(requireNoErrors(m_sample.generate().diagnostics), "OUT argument cannot be wrapped");
    }

    void writesUnderASchemaTooLongForAFolder()
    {
        const test::Folder folder;
        Generation generation = m_sample.generate();
        generation.procedures.append(generation.procedures.first());
        generation.procedures[0].definition.name[1] = QString("日").repeated(255);
        generation.procedures[1].definition.name[1] = QString("日").repeated(254);
        QCOMPARE(writeGeneratedFiles(generation, folder.path()).written, 2);
    }

    void leavesEditedFilesAlone()
    {
        const test::Folder folder({{"DB/VAULT/MINE.sql", "SELECT 1;"}});
        const QString file = "DB/VAULT/LOAD_H_ORDERS.sql";
        const auto write = [&] { return writeGeneratedFiles(m_sample.generate(), folder.path()); };
        QCOMPARE(write().written, 1);
        QCOMPARE(write().unchanged, 1);
        const QByteArray generated = folder.read(file);
        folder.write(file, QByteArray(generated).replace("WH;", "MINE;"));
        VERIFY_FAILS(requireNoErrors(write().diagnostics), "Someone edited");
        QCOMPARE(removeStaleFiles({}, folder.path()), 0);
        folder.write(file, generated);
        QCOMPARE(removeStaleFiles(write().files, folder.path()), 0);
        QCOMPARE(removeStaleFiles({}, folder.path()), 1);
    }
};

SNOWDESK_TEST(GenerationTest);
#include "GenerationTest.moc"
