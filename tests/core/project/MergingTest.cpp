#include "core/project/ProjectFile.h"
#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

using namespace snowdesk;

class MergingTest : public QObject {
    Q_OBJECT

    struct Edit {
        QString subject;
        std::function<void(ProjectFile&)> make;
    };

    test::Folder m_folder;

    bool git(const QStringList& arguments) const
    {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start("git",
                      QStringList{"-c", "user.name=Test", "-c", "user.email=test@example.com"} + arguments);
        return process.waitForFinished() && process.exitCode() == 0;
    }

    bool commit(const ProjectFile& file) const
    {
        m_folder.write("snowdesk.json", file.serialize());
        return git({"add", "."}) && git({"commit", "-m", "Edit"});
    }

    static Rule ruleFor(const QString& name) { return {.name = name, .properties = {{"warehouse", "W"}}}; }

    // The items are alike, which gives git the most room to pair the wrong lines.
    static ProjectFile base()
    {
        ProjectFile file{.rules = {ruleFor("A"), ruleFor("B")}};
        for (const char* name : {"D.S.B", "D.S.D", "D.S.F"}) {
            file.objects[name].properties = {{"warehouse", "W"}};
        }
        return file;
    }

    static QList<Edit> edits()
    {
        QList<Edit> all;
        // B, D and F are there, and the others are new.
        for (const QChar letter : QString("ABCDEFG")) {
            all.append({letter, [letter](ProjectFile& file) {
                            file.objects[QString("D.S.") + letter].properties["warehouse"] = "X";
                        }});
        }
        all.append(
            {"F", [](ProjectFile& file) { file.objects["D.S.F"].load = {"append", "D.S.T", {}, {"A"}}; }});
        all.append({"rule 1", [](ProjectFile& file) { file.rules[0].schema = "S"; }});
        all.append({"rule 2", [](ProjectFile& file) { file.rules[1].properties["warehouse"] = "X"; }});
        all.append({"rule 3", [](ProjectFile& file) { file.rules.append(ruleFor("C")); }});
        return all;
    }

    void merge(const Edit& one, const Edit& other) const
    {
        ProjectFile ours = base();
        ProjectFile theirs = base();
        one.make(ours);
        other.make(theirs);
        QVERIFY(git({"checkout", "-B", "theirs", "base"}) && commit(theirs));
        QVERIFY(git({"checkout", "-B", "ours", "base"}) && commit(ours));
        QVERIFY2(git({"merge", "--no-edit", "theirs"}), qPrintable(one.subject + " with " + other.subject));
        other.make(ours);
        QCOMPARE(m_folder.read("snowdesk.json"), ours.serialize());
    }

private slots:
    void editsOfDifferentItemsMergeInGit()
    {
        qputenv("GIT_CONFIG_GLOBAL", "/dev/null");
        QVERIFY(git({"init"}) && commit(base()) && git({"tag", "base"}));
        const QList<Edit> all = edits();
        for (const Edit& one : all) {
            for (const Edit& other : all) {
                if (one.subject < other.subject && !QTest::currentTestFailed()) {
                    merge(one, other);
                }
            }
        }
        for (const auto& [removed, edited] :
             {std::pair("D.S.B", 3), {"D.S.D", 1}, {"D.S.D", 5}, {"D.S.F", 3}}) {
            merge({removed, [name = removed](ProjectFile& file) { file.objects.remove(name); }}, all[edited]);
        }
    }

    // Or the first edit on each branch would rewrite every line.
    void theDemoIsLaidOutAsAnEditLeavesIt()
    {
        const test::Sandbox demo;
        const QByteArray bytes = test::bytesOf(demo.project() + "/snowdesk.json");
        QCOMPARE(ProjectFile::parse(bytes, {}).value().serialize(), bytes);
    }

    void theFormatRisesOnlyForWhatIsNew()
    {
        const ProjectFile plain{.environments = {{"dev", "dev", false, {{"A", "B"}}}}};
        VERIFY_CONTAINS(plain.serialize(), "\"format\": 1,");
        QList<ProjectFile> newer(4, plain);
        newer[0].environments[0].shared = {"C"};
        newer[1].environments[0].package = "P";
        newer[2].environments[0].application = "\"my app\"";
        newer[3].objects["D.S.T [task]"].properties = {{"warehouse", "W"}};
        for (const ProjectFile& file : newer) {
            VERIFY_CONTAINS(file.serialize(), "\"format\": 2,");
            QVERIFY(ProjectFile::parse(file.serialize(), {}) == file);
        }
    }
};

SNOWDESK_TEST(MergingTest);
#include "MergingTest.moc"
