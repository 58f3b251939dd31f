#include "ui/theme/SystemScheme.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingReply>

namespace snowdesk::ui {
namespace {

constexpr const char* portal = "org.freedesktop.portal.Desktop";
constexpr const char* portalPath = "/org/freedesktop/portal/desktop";
constexpr const char* portalSettings = "org.freedesktop.portal.Settings";
constexpr const char* appearance = "org.freedesktop.appearance";
constexpr const char* colorScheme = "color-scheme";

} // namespace

SystemScheme::SystemScheme(QObject* parent) : QObject(parent)
{
    // Without an address, asking for the bus would try to launch one.
    if (!qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS")) {
        return;
    }
    QDBusConnection bus = QDBusConnection::sessionBus();
    QDBusMessage read = QDBusMessage::createMethodCall(portal, portalPath, portalSettings, "Read");
    read << QString(appearance) << QString(colorScheme);
    connect(new QDBusPendingCallWatcher(bus.asyncCall(read), this), &QDBusPendingCallWatcher::finished, this,
            [this](const QDBusPendingCallWatcher* call) {
                if (const QDBusPendingReply<QDBusVariant> reply = *call; reply.isValid()) {
                    takeValue(reply.value());
                }
            });
    bus.connect({}, portalPath, portalSettings, "SettingChanged", this,
                SLOT(takeSetting(QString, QString, QDBusVariant)));
}

void SystemScheme::takeValue(const QDBusVariant& value)
{
    // Read wraps its answer in a second variant; the signal does not.
    if (value.variant().canConvert<QDBusVariant>()) {
        return takeValue(value.variant().value<QDBusVariant>());
    }
    constexpr uint prefersDark = 1;
    emit changed(value.variant().toUInt() == prefersDark);
}

void SystemScheme::takeSetting(const QString& group, const QString& key, const QDBusVariant& value)
{
    if (group == appearance && key == colorScheme) {
        takeValue(value);
    }
}

} // namespace snowdesk::ui
