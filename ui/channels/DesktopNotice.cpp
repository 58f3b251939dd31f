#include "ui/channels/DesktopNotice.h"

#include <QDBusConnection>
#include <QDBusMessage>

namespace snowdesk::ui {

void notifyDesktop(const streaming::Notice& notice)
{
    // Without an address, asking for the bus would try to launch one.
    if (!qEnvironmentVariableIsSet("DBUS_SESSION_BUS_ADDRESS")) {
        return;
    }
    const QString service = "org.freedesktop.Notifications";
    const bool failure = notice.urgency == streaming::Urgency::Failure;
    const QVariantMap hints = {{"urgency", QVariant::fromValue(uchar(failure ? 2 : 1))}};
    QDBusMessage call =
        QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications", service, "Notify");
    // The body is read as markup; the title is not.
    call << QString("Snowdesk") << uint(0) << QString(failure ? "dialog-error" : "dialog-warning")
         << notice.title << notice.body.left(400).toHtmlEscaped() << QStringList() << hints << -1;
    QDBusConnection::sessionBus().send(call);
}

} // namespace snowdesk::ui
