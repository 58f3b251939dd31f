#include "core/connector/java/Slots.h"

#include "core/connector/Override.h"
#include "tests/core/connector/TestApp.h"

using namespace snowdesk;
using namespace snowdesk::test;

class SlotsTest : public QObject {
    Q_OBJECT

    const QString m_entry = "src/main/java/connector/overrides/CustomPauseConnectorHandler.java";
    const QString m_callback = "src/main/java/connector/overrides/CustomPauseConnectorCallback.java";

    static QStringList pauseFlow(const TestApp& project)
    {
        const NativeApp app = project.open();
        QStringList steps;
        for (const FlowStep& step : app.flowOf("PUBLIC.PAUSE_CONNECTOR()")->steps) {
            steps.append(step.filledBy.isEmpty() ? fillingName(step.filling) : step.filledBy);
        }
        return steps;
    }

private slots:
    void readsLambdasAndMethodReferencesButNotComments()
    {
        const TestApp project(
            pauseSetup(),
            pauseJava("return PauseConnectorHandler.builder(s) // .withErrorHelper(h)\n"
                      ".withCallback(() -> {\n return f(\")\"); }).withStateValidator(Api::check).build();"));
        QCOMPARE(pauseFlow(project), (QStringList{"Api::check", "() -> { return f(\")\"); }", "SDK"}));
    }

    void anUnseenBuilderIsUnknownRatherThanDead()
    {
        const TestApp project(pauseSetup(sqlProcedure("PAUSE_CONNECTOR_INTERNAL()")),
                              pauseJava("return Elsewhere.pause(s);"));
        QCOMPARE(pauseFlow(project), QStringList(3, "unknown"));
        QCOMPARE(project.problems(), QStringList());
    }

    void aBuilderInAnotherFileIsReadAndAddedTo()
    {
        const QString factory = "src/main/java/com/acme/wiring/Handlers.java";
        const QByteArray source =
            "package com.acme.wiring;\nclass Handlers {\n  static Object make(Session db) {\n"
            "    return PauseConnectorHandler.builder(db).withCallback(new Stop()).build();\n  }\n}\n";
        const TestApp project(pauseSetup(sqlProcedure("PAUSE_CONNECTOR_INTERNAL()")),
                              pauseJava("return Handlers.make(s).pauseConnector();"));
        project.write(factory, source);
        project.write("src/main/java/com/acme/wiring/Stop.java", "package com.acme.wiring; class Stop {}");
        QCOMPARE(pauseFlow(project), (QStringList{"PUBLIC.PAUSE_CONNECTOR_VALIDATE()", "new Stop()", "SDK"}));
        QCOMPARE(project.problems(), QStringList{"dead-hook setup.sql:4"});
        QCOMPARE(project.open().flowOf("PUBLIC.PAUSE_CONNECTOR()")->steps[1].place.file,
                 project.path("src/main/java/com/acme/wiring/Stop.java"));

        const FileContents before = contentsOf(project.path());
        VERIFY_OK(save(changeSlots(project.open(), "PAUSE_CONNECTOR", {"withStateValidator"})));
        VERIFY_CONTAINS(project.read(factory),
                        ".withStateValidator(new CustomPauseConnectorStateValidator(db)).build()");
        VERIFY_CONTAINS(project.read("src/main/java/com/acme/wiring/CustomPauseConnectorStateValidator.java"),
                        "package com.acme.wiring;");
        VERIFY_OK(save(changeSlots(project.open(), "PAUSE_CONNECTOR", {}, {"withStateValidator"})));
        QCOMPARE(contentsOf(project.path()), before);
    }

    void aBuilderThatTheHandlerNeverReachesIsNotItsOwn()
    {
        const TestApp project(pauseSetup(),
                              pauseJava("return Elsewhere.pause2(s); }\n"
                                        "Object unused(Session s) { return "
                                        "PauseConnectorHandler.builder(s).withCallback(x).build();"));
        QCOMPARE(pauseFlow(project), QStringList(3, "unknown"));
    }

    void aBuilderThatAnotherFileFillsIsUnknown()
    {
        const TestApp project(pauseSetup(),
                              pauseJava("return Setup.fill(PauseConnectorHandler.builder(s)).build();"));
        project.write("src/main/java/Setup.java",
                      "class Setup { static PauseConnectorHandlerBuilder "
                      "fill(PauseConnectorHandlerBuilder b) { return b.withCallback(x); } }");
        QCOMPARE(pauseFlow(project), QStringList(3, "unknown"));
    }

    void aCommentEndsAtAnyLineEnd()
    {
        const TestApp project(
            pauseSetup(),
            pauseJava("// ours\rreturn PauseConnectorHandler.builder(s).withCallback(x).build();"));
        QCOMPARE(pauseFlow(project).value(1), "x");
    }

    void aHookThatJavaCallsInLowerCaseIsNotDead()
    {
        const TestApp project(pauseSetup(sqlProcedure("PAUSE_CONNECTOR_INTERNAL()")),
                              pauseJava("return PauseConnectorHandler.builder(s).withCallback(() -> "
                                        "run(\"call public.pause_connector_internal()\")).build();"));
        QCOMPARE(project.problems(), QStringList());
    }

    void aSecondSlotKeepsTheFirst()
    {
        const TestApp project(includeSdk);
        VERIFY_OK(save(changeSlots(project.open(), "PAUSE_CONNECTOR", {"withCallback"})));
        VERIFY_OK(save(changeSlots(project.open(), "PAUSE_CONNECTOR", {"statevalidator"})));
        QCOMPARE(pauseFlow(project), (QStringList{"new CustomPauseConnectorStateValidator(session)",
                                                  "new CustomPauseConnectorCallback(session)", "SDK"}));
        QCOMPARE(project.setup().count("CREATE"), 1);
        QCOMPARE(project.problems(), QStringList());
        VERIFY_OK(
            save(changeSlots(project.open(), "PAUSE_CONNECTOR", {}, {"withCallback", "withStateValidator"})));
        QCOMPARE(project.setup(), includeSdk);
        QCOMPARE(contentsOf(project.path("src")), FileContents());
    }

    void aPersonsChainGainsOneLineAndLosesItAgain()
    {
        const TestApp project(pauseSetup(), pauseJava("return PauseConnectorHandler.builder(s)\n      "
                                                      ".withCallback(Api::stop) // ours\n      .build();"));
        const FileContents before = contentsOf(project.path());
        VERIFY_OK(
            save(changeSlots(project.open(), "PAUSE_CONNECTOR", {"withStateValidator", "withCallback"})));
        QCOMPARE(
            project.read(pauseSource),
            QByteArray(before[pauseSource])
                .replace("// ours\n",
                         "// ours\n      .withStateValidator(new CustomPauseConnectorStateValidator(s))\n"));
        QCOMPARE(contentsOf(project.path()).size(), before.size() + 1);
        QCOMPARE(project.setup(), pauseSetup());
        VERIFY_FAILS(changeSlots(project.open(), "PAUSE_CONNECTOR", {}, {"withCallback"}),
                     "Pause.java:6: A person filled");
        VERIFY_OK(save(changeSlots(project.open(), "PAUSE_CONNECTOR", {}, {"withStateValidator"})));
        QCOMPARE(contentsOf(project.path()), before);
    }

    void emptyingASlotLeavesJavaThatCompiles()
    {
        const TestApp project(pauseSetup(), pauseJava("return PauseConnectorHandler.builder(s).build();"));
        VERIFY_OK(save(changeSlots(project.open(), "PAUSE_CONNECTOR", {"withStateValidator"})));
        const QByteArray made = "new CustomPauseConnectorStateValidator(s)";
        const QByteArray opening = "use(" + made + "); return PauseConnectorHandler.builder(s) // ours\n  ";
        project.write(pauseSource,
                      pauseJava(opening + ".withStateValidator(" + made + ").build();")[pauseSource]);
        const qsizetype files = contentsOf(project.path()).size();
        VERIFY_OK(save(changeSlots(project.open(), "PAUSE_CONNECTOR", {}, {"withStateValidator"})));
        QCOMPARE(project.read(pauseSource), pauseJava(opening + ".build();")[pauseSource]);
        QCOMPARE(contentsOf(project.path()).size(), files);
    }

    void showsTheLineWhereItCannotAddIt()
    {
        const TestApp project(pauseSetup(), pauseJava("var b = PauseConnectorHandler.builder(s); if (x) "
                                                      "b.withStateValidator(v); return b.build();"));
        VERIFY_FAILS(changeSlots(project.open(), "PAUSE_CONNECTOR", {"withCallback"}),
                     ".withCallback(() -> ConnectorResponse.success())");
        QVERIFY(!project.open().deadHooks["PUBLIC.PAUSE_CONNECTOR_VALIDATE()"].certain);
    }

    void changedJavaSurvivesRegenerateAndReset()
    {
        const TestApp project(includeSdk);
        VERIFY_OK(save(changeSlots(project.open(), "PAUSE_CONNECTOR", {"withCallback"})));
        QCOMPARE(regenerateConnector(project.open())->size(), 0);
        const QByteArray entry = project.read(m_entry);
        const QByteArray filledIn = project.read(m_callback).replace("success()", "success(\"mine\")");
        project.write(m_callback, filledIn);
        QVERIFY(QFile::remove(project.path(m_entry)));

        VERIFY_OK(save(regenerateConnector(project.open())));
        QCOMPARE(project.read(m_entry), entry);
        VERIFY_OK(save(resetOverride(project.open(), "PAUSE_CONNECTOR")));
        QCOMPARE(contentsOf(project.path("src")).values(), QByteArrayList{filledIn});
        VERIFY_OK(save(changeSlots(project.open(), "PAUSE_CONNECTOR", {"withCallback"})));
        QCOMPARE(project.read(m_callback), filledIn);
    }

    void refusals()
    {
        const TestApp project(includeSdk + sqlProcedure("PAUSE_CONNECTOR_INTERNAL()") +
                              sqlProcedure("RESUME_CONNECTOR()"));
        VERIFY_FAILS(changeSlots(project.open(), "PAUSE_CONNECTOR", {"withCallback"}),
                     "setup.sql:2: Filling withCallback would stop");
        VERIFY_FAILS(changeSlots(project.open(), "PAUSE_CONNECTOR", {"withLuck"}),
                     "It has withStateValidator, withCallback");
        VERIFY_FAILS(changeSlots(project.open(), "RESUME_CONNECTOR", {"withCallback"}), "would discard");
        VERIFY_FAILS(changeSlots(project.open(), "VALIDATE_SOURCE", {"withCallback"}), "has no builder");

        const Folder elsewhere;
        QVERIFY(QFile::link(elsewhere.path(), project.path("src")));
        VERIFY_FAILS(changeSlots(project.open(), "CONFIGURE_CONNECTOR", {"withCallback"}),
                     "outside the project");
    }
};

SNOWDESK_TEST(SlotsTest);
#include "SlotsTest.moc"
