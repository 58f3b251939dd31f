#include "core/platform/Platform.h"
#include "ui/platform/Desktop.h"

#include <QDBusConnection>
#include <QDBusMessage>
#include <QDBusPendingReply>
#include <QGuiApplication>
#include <QStyleHints>

namespace snowdesk::platform {
namespace {

constexpr const char* portal = "org.freedesktop.portal.Desktop";
constexpr const char* portalPath = "/org/freedesktop/portal/desktop";
constexpr const char* portalSettings = "org.freedesktop.portal.Settings";
constexpr const char* appearance = "org.freedesktop.appearance";
constexpr const char* colorScheme = "color-scheme";

class PortalColorScheme : public QObject {
    Q_OBJECT

public:
    PortalColorScheme(QObject* parent, std::function<void(bool)> take)
        : QObject(parent), m_take(std::move(take))
    {
        QDBusConnection bus = QDBusConnection::sessionBus();
        QDBusMessage read = QDBusMessage::createMethodCall(portal, portalPath, portalSettings, "Read");
        read << QString(appearance) << QString(colorScheme);
        connect(new QDBusPendingCallWatcher(bus.asyncCall(read), this), &QDBusPendingCallWatcher::finished,
                this, [this](const QDBusPendingCallWatcher* call) {
                    if (const QDBusPendingReply<QDBusVariant> reply = *call; reply.isValid()) {
                        takeSetting(appearance, colorScheme, reply.value());
                    }
                });
        qRegisterMetaType<QDBusVariant>(); // or Qt 6.4 does not find the slot
        bus.connect({}, portalPath, portalSettings, "SettingChanged", this,
                    SLOT(takeSetting(QString, QString, QDBusVariant)));
    }

private slots:
    void takeSetting(const QString& group, const QString& key, const QDBusVariant& value)
    {
        constexpr uint prefersDark = 1;
        // Read wraps its answer in a second variant; the signal does not.
        if (value.variant().canConvert<QDBusVariant>()) {
            takeSetting(group, key, value.variant().value<QDBusVariant>());
        } else if (group == appearance && key == colorScheme) {
            m_take(value.variant().toUInt() == prefersDark);
        }
    }

private:
    std::function<void(bool)> m_take;
};

} // namespace

// Qt's own notifications need a tray icon, which many desktops do not show.
void notifyDesktop(const QString& title, const QString& body, bool failure)
{
    if (!hasDesktopServices()) {
        return;
    }
    const QString service = "org.freedesktop.Notifications";
    const QVariantMap hints = {{"urgency", QVariant::fromValue(uchar(failure ? 2 : 1))}};
    QDBusMessage call =
        QDBusMessage::createMethodCall(service, "/org/freedesktop/Notifications", service, "Notify");
    // The body is read as markup; the title is not.
    call << QString("Snowdesk") << uint(0) << QString(failure ? "dialog-error" : "dialog-warning") << title
         << body.left(400).toHtmlEscaped() << QStringList() << hints << -1;
    QDBusConnection::sessionBus().send(call);
}

void followColorScheme(QObject* owner, const std::function<void(bool dark)>& take)
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const QStyleHints* hints = QGuiApplication::styleHints();
        hints->colorScheme() != Qt::ColorScheme::Unknown) {
        const auto report = [hints, take] { take(hints->colorScheme() == Qt::ColorScheme::Dark); };
        QObject::connect(hints, &QStyleHints::colorSchemeChanged, owner, report);
        QMetaObject::invokeMethod(owner, report, Qt::QueuedConnection);
        return;
    }
#endif
    if (hasDesktopServices()) {
        new PortalColorScheme(owner, take);
    }
}

} // namespace snowdesk::platform

#include "FreeDesktop.moc"
