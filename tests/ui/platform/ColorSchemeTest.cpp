#include "tests/support/Folder.h"
#include "tests/support/Test.h"
#include "ui/platform/Desktop.h"

#include <QDBusConnectionInterface>
#include <QDBusVariant>
#include <QProcess>

using namespace snowdesk;

// The settings portal of a desktop that prefers dark.
class DarkPortal : public QObject {
    Q_OBJECT
    Q_CLASSINFO("D-Bus Interface", "org.freedesktop.portal.Settings")

public slots:
    QDBusVariant Read(const QString& /*group*/, const QString& /*key*/)
    {
        return QDBusVariant(QVariant::fromValue(QDBusVariant(1U)));
    }

signals:
    void SettingChanged(const QString&, const QString&, const QDBusVariant&); // group, key and value
};

class ColorSchemeTest : public QObject {
    Q_OBJECT

private slots:
    void followsTheDesktop()
    {
        const test::Folder folder;
        QProcess daemon;
        daemon.start("dbus-daemon", {"--session", "--print-address", "--address=unix:dir=" + folder.path()});
        const auto stop = qScopeGuard([&] {
            daemon.terminate();
            daemon.waitForFinished();
        });
        QVERIFY2(daemon.waitForReadyRead(), "dbus-daemon did not start");
        const QByteArray address = daemon.readLine().trimmed();
        qputenv("DBUS_SESSION_BUS_ADDRESS", address);
        DarkPortal portal;
        QDBusConnection bus = QDBusConnection::connectToBus(QString::fromUtf8(address), "portal");
        QVERIFY(bus.registerObject("/org/freedesktop/portal/desktop", &portal,
                                   QDBusConnection::ExportAllContents));
        QVERIFY(bus.registerService("org.freedesktop.portal.Desktop"));

        QList<bool> told;
        QObject owner;
        platform::followColorScheme(&owner, [&](bool dark) { told.append(dark); });
        QTRY_COMPARE(told, QList{true});
        // A round trip, so that the bus knows who listens.
        QVERIFY(QDBusConnection::sessionBus().interface()->registeredServiceNames().isValid());
        emit portal.SettingChanged("org.freedesktop.appearance", "contrast", QDBusVariant(1U));
        emit portal.SettingChanged("org.freedesktop.appearance", "color-scheme", QDBusVariant(2U));
        QTRY_COMPARE(told, QList({true, false}));
    }
};

SNOWDESK_TEST(ColorSchemeTest);
#include "ColorSchemeTest.moc"
