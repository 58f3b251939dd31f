#include "core/java/ClassFile.h"
#include "core/java/Jar.h"
#include "core/java/Source.h"
#include "tests/support/Folder.h"
#include "tests/support/Sandbox.h"
#include "tests/support/Test.h"

#include <rapidcheck.h>

using namespace snowdesk;

class JavaTest : public QObject {
    Q_OBJECT

    static QStringList outline(const QList<java::Class>& classes)
    {
        QStringList lines;
        for (const java::Class& declared : classes) {
            for (const java::Method& method : declared.methods) {
                lines.append((method.isPublic ? "+" : "-") + declared.name + '.' + method.text());
            }
        }
        return lines;
    }

private slots:
    void commentsAndStringsHideCode()
    {
        const QString source = "a /* b\n */ \"c \\\" // d\" // e\n'\\'' \"\"\"\n\"f\"\n\"\"\" \"open\ng";
        QStringList texts;
        const java::Tokens tokens = java::tokenize(source);
        for (const java::Token& token : tokens) {
            texts.append(token.text.toString());
        }
        QCOMPARE(texts,
                 (QStringList{"a", "\"c \\\" // d\"", "'\\''", "\"\"\"\n\"f\"\n\"\"\"", "\"open", "g"}));
        QCOMPARE(tokens.last().line, 6);
    }

    void outlinesASource()
    {
        const QString source = R"(package a.b;
            import x.Y;
            @Marked(value = {1, 2}) public final class Outer<T> extends x.Base implements Z {
                public static final Runnable FIELD = make(() -> { hidden(); });
                int plain() { class Local { void unseen() {} } return 1; }
                @Override public <U> List<U>[] run(final Session s, @Named("a,b") Map<String, List<U>> m, x.Variant v) throws E {}
                static class Inner { public void go(int[] a, String... rest) {} }
                void last() {}
            })";
        QCOMPARE(outline(java::declaredClasses(java::tokenize(source))),
                 (QStringList{"+a.b.Outer$Inner.go(int[], String[])", "-a.b.Outer.plain()",
                              "+a.b.Outer.run(Session, Map, Variant)", "-a.b.Outer.last()"}));
    }

    void anyTextHasAnOutline()
    {
        QVERIFY(rc::check([] {
            const auto piece = rc::gen::element<std::string>("class A", "m", "{", "}", "(", ")", "@", "=",
                                                             ";", ",", "<", "\"", "/*", "extends", ".");
            QString source;
            for (const std::string& each : *rc::gen::container<std::vector<std::string>>(piece)) {
                source += QString::fromStdString(each) + ' ';
            }
            const java::Tokens tokens = java::tokenize(source);
            for (const java::Class& declared : java::declaredClasses(tokens)) {
                for (const java::Method& method : declared.methods) {
                    RC_ASSERT(method.firstToken < method.lastToken && method.lastToken < tokens.size());
                }
            }
        }));
    }

    void readsAJar()
    {
        const test::Sandbox sandbox;
        const auto jar = java::Jar::open(sandbox.project() + "/sf_build/shop-connector.jar");
        VERIFY_OK(jar);
        const QString name = "com.example.shop.ShopFinalizeHandler";
        QVERIFY(jar->classNames().contains(name));
        const auto compiled = jar->read(name);
        VERIFY_OK(compiled);
        QCOMPARE(outline({*compiled}),
                 QStringList{'+' + name + ".finalizeConnectorConfiguration(Session, Variant)"});
        VERIFY_FAILS(jar->read("no.Such"), "missing from the jar");
    }

    void refusesWhatIsNoJarOrClass()
    {
        const test::Folder folder({{"a.jar", "text"}});
        VERIFY_FAILS(java::Jar::open(folder.path("a.jar")), "a.jar: The file cannot be read as a jar");
        VERIFY_FAILS(java::readClassFile("text"), "not a class file");
        VERIFY_FAILS(java::readClassFile(QByteArray::fromHex("cafebabe00000037ffff01ffff")), "cut short");
    }
};

SNOWDESK_TEST(JavaTest);
#include "JavaTest.moc"
