#include "core/project/ProjectFile.h"

#include "core/base/Json.h"
#include "core/project/TypedNames.h"
#include "tests/support/Test.h"

#include <rapidcheck.h>

using namespace snowdesk;

class ProjectFileTest : public QObject {
    Q_OBJECT

    static Result<ProjectFile> parse(const QByteArray& members)
    {
        return ProjectFile::parse("{\"format\": 1,\n" + members + "}", "snowdesk.json");
    }

private slots:
    void anEmptyFileIsAnEmptyProject()
    {
        for (const char* bytes : {"", "\r\n", "{}", "\xEF\xBB\xBF{\"format\": 1}"}) {
            QVERIFY(ProjectFile::parse(bytes, {}) == ProjectFile());
        }
    }

    void keepsEverySettingInOneSpelling()
    {
        const auto file = parse(
            R"json("databases": ["sales"],)json"
            R"json("environments": [{"name": "Prod", "connection": "live", "production": true,)json"
            R"json("databases": {"sales": "sales_2"}, "warehouses": {"a": "b"}}],)json"
            R"json("properties": [{"name": "Tier", "type": "choice", "choices": ["Gold", "Tin"], "default": "tin"},)json"
            R"json({"name": "audit", "type": "flag", "appliesTo": ["Dynamic_Table"]}],)json"
            R"json("parameters": {"days": 7}, "templates": {"mine": ["a", "b"]},)json"
            R"json("rules": [{"match": {"name": "H_*", "minRows": 0, "maxBytes": 9}, "set": {"Warehouse": "a"}}],)json"
            R"json("objects": {"sales.s.p(string, int)": {"properties": {"tier": "GOLD", "audit": true}}})json");
        VERIFY_OK(file);
        QCOMPARE(file->objects["SALES.S.P(VARCHAR, NUMBER)"].properties,
                 Properties({{"tier", "Gold"}, {"audit", "true"}}));
        QCOMPARE(file->rules[0].properties, Properties({{"warehouse", "A"}}));
        QCOMPARE(file->parameters["days"], "7");
        QCOMPARE(file->templates["mine"], "a\nb");
        QVERIFY(ProjectFile::parse(file->serialize(), {}) == *file);

        QVERIFY(!file->environmentFor("other"));
        const Environment* prod = file->environmentFor("live");
        QVERIFY(prod && prod->production);
        QCOMPARE(prod->object({"SALES", "S", "T"}).sql(), "SALES_2.S.T");
        QCOMPARE(prod->projectDatabase("SALES_2"), "SALES");
        QCOMPARE(prod->warehouse("A") + prod->warehouse("C"), "BC");
    }

    void namesWhatIsWrong_data()
    {
        QTest::addColumn<QByteArray>("members");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* message, const QByteArray& members) {
            QTest::newRow(message) << members << QString(message);
        };
        row(":2: \"rule\" is not a setting", R"("rule": [])");
        row(":2: A.B.C: There is no property named wh",
            R"("objects": {"A.B.C": {"properties": {"wh": "X"}}})");
        row(":2: A.B: A.B is not a full name", R"("objects": {"A.B": {}})");
        row(":2: Rule 1: a b is not a valid name", R"("rules": [{"set": {"warehouse": "a b"}}])");
        row(":2: \"minRows\" must be a whole number", R"("rules": [{"match": {"minRows": -1}}])");
        row(":2: view is not a type of object", R"("rules": [{"match": {"type": "view"}}])");
        row(":2: The name warehouse is taken", R"("properties": [{"name": "warehouse"}])");
        row(":2: \"../x\" cannot name an environment", R"("environments": [{"name": "../x"}])");
        row(":2: The environment b needs a connection of its own",
            R"("environments": [{"name": "a", "connection": "c"}, {"name": "b", "connection": "c"}])");
        row("maps two databases to one",
            R"("environments": [{"name": "a", "connection": "c", "databases": {"A": "X", "B": "X"}}])");
        row(":3: \"rules\" appears twice", "\"rules\": [],\n\"rules\": []");
        row(":3: \"A.B.C\" appears twice", "\"objects\": {\"A.B.C\": {},\n\"A.B.C\": {}}");
        row(":3: a.b.c: The object is listed twice", "\"objects\": {\"A.B.C\": {},\n\"a.b.c\": {}}");
        row(":4: A.B.C: a b is not a valid name",
            "\"objects\": {\"A.B.C\": {\"load\": {\"columns\": [\n\"A\",\n\"a b\"]}}}");
        row(":2: A.B.C: \"keys\" must be a JSON array", R"("objects": {"A.B.C": {"load": {"keys": "A"}}})");
        row(":3: This is not valid JSON", "\"databases\": [\"A\"\n\"B\"]");
        row(":2: This is not valid JSON", R"("databases": ["A": "B"], "rules": [])");
        row("This is not valid JSON", "\"rules\": []} {\"objects\": {}");
        row("not valid JSON", R"("parameters": {"days": 7x})");
        row(":2: A property needs a", R"("properties": [{"type": "flag"}])");
        row("nests deeper than 16", "\"rules\": " + QByteArray(99, '['));
    }

    void namesWhatIsWrong()
    {
        QFETCH(QByteArray, members);
        QFETCH(QString, message);
        VERIFY_FAILS(parse(members), message);
    }

    // The reader skips nothing, so no slip of the hand can make it drop a setting unseen.
    void acceptsOnlyValidJson()
    {
        const QByteArray whole =
            QByteArray(
                "{'format': 1, 'databases': ['A', 'B'], 'parameters': {'n': 7, 't': true}, 'rules': "
                "[{'match': "
                "{'minRows': 5, 'name': null}, 'set': {'warehouse': 'W'}}], 'objects': {'A.B.C': {'load': "
                "{'template': "
                "'hub', 'source': 'A.B.D', 'keys': ['K'], 'columns': ['K', '\\'x\\'']}}, 'A.B.E': {}}}")
                .replace('\'', '"');
        VERIFY_OK(ProjectFile::parse(whole, {}));
        for (qsizetype at = 0; at < whole.size(); ++at) {
            for (const char* typed : {"", ",", ":", "\"", "}", "]", "{", "x", "\\"}) {
                for (const int replaced : {0, 1}) {
                    const QByteArray slipped = QByteArray(whole).replace(at, replaced, typed);
                    QVERIFY2(parseJson(slipped) || !ProjectFile::parse(slipped, {}), slipped);
                }
            }
        }
    }

    void refusesANewerFormat()
    {
        VERIFY_FAILS(ProjectFile::parse(R"({"objects": {"A": {}}, "format": 3})", {}), "has format 3");
    }

    void anyNameSurvivesTheFileAndTheForms()
    {
        QVERIFY(rc::check([] {
            const QString letters = "aZ .,=\"'$\\(é日";
            QString stored;
            for (const int index :
                 *rc::gen::nonEmpty(rc::gen::container<std::vector<int>>(rc::gen::inRange(0, 13)))) {
                stored += letters[index];
            }
            const QString name = sql::quoteName(stored);
            ProjectFile file;
            file.objects["D.S." + name] = {{{warehouseProperty, name}},
                                           LoadDefinition{"hub", name + ".S.T", {name}, {name}}};
            RC_ASSERT(bool(ProjectFile::parse(file.serialize(), {}) == file));
            const NameMap map = {{name, "B"}, {"C", name}};
            RC_ASSERT(bool(nameMap(nameMapText(map)) == map && storedName(name) == stored));
        }));
    }
};

SNOWDESK_TEST(ProjectFileTest);
#include "ProjectFileTest.moc"
