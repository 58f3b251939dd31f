#include "core/account/ProfileSettings.h"
#include "core/streaming/StatusClient.h"
#include "tests/core/streaming/sandboxed/StreamingAccount.h"
#include "tests/support/Folder.h"
#include "tests/support/Test.h"

using namespace snowdesk;

// A private key signs in to SQL and to the streaming API in each form that a variable leaves it in.
class KeyFormsTest : public QObject {
    Q_OBJECT

    test::StreamingAccount m_account;

    QString converted(const QString& arguments) const
    {
        QProcess openssl;
        openssl.start("openssl", arguments.split(' ') << "-in" << m_account.dir() + "/key.p8");
        openssl.waitForFinished();
        return openssl.readAllStandardOutput();
    }

private slots:
    void signsIn_data()
    {
        QTest::addColumn<QString>("key");
        const QMap<QByteArray, QString> kinds = {
            {"PKCS#8", test::bytesOf(m_account.dir() + "/key.p8")},
            {"encrypted", converted("pkcs8 -topk8 -v2 aes-256-cbc -passout pass:phrase")},
            {"PKCS#1", converted("rsa -traditional")}};
        for (const auto& [kind, pem] : kinds.asKeyValueRange()) {
            const QStringList lines = pem.trimmed().split('\n');
            QVERIFY2(lines.size() > 20, "openssl gave no key");
            QTest::newRow(kind + ", bare") << lines.mid(1, lines.size() - 2).join("");
            QTest::newRow(kind + ", escaped") << lines.join("\\n");
            QTest::newRow(kind + ", spaces") << lines.join(' ');
        }
        const QString pem = kinds["PKCS#8"];
        QTest::newRow("whole") << pem;
        QTest::newRow("run together") << QString(pem).remove('\n');
        QTest::newRow("quoted, from Windows") << '"' + QString(pem).replace("\n", "\\r\\n") + '"';
        QTest::newRow("in Base64") << QString(pem.toLatin1().toBase64());
        QTest::newRow("older encryption, spaces")
            << converted("rsa -traditional -aes128 -passout pass:phrase").replace('\n', ' ');
    }

    void signsIn()
    {
        QFETCH(QString, key);
        const test::Folder folder({{"key.p8", key.toLatin1()}});
        for (const auto& [name, value] :
             {std::pair("private_key_raw", key), {"private_key_file", folder.path("key.p8")}}) {
            Profile written = m_account.profile();
            written.values.remove("private_key_file");
            written.values.insert({{name, value}, {"private_key_file_pwd", "phrase"}});
            VERIFY_OK(Connection::open(resolved(written)));
            VERIFY_OK(streaming::reachIngestHost(resolved(written)));

            written = m_account.profile();
            written.values.insert(
                {{QString("channels_") + name, value}, {"channels_private_key_file_pwd", "phrase"}});
            VERIFY_OK(streaming::reachIngestHost(resolved(written)));
        }
    }
};

SNOWDESK_TEST(KeyFormsTest);
#include "KeyFormsTest.moc"
