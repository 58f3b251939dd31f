#pragma once

#include <QDBusVariant>
#include <QObject>

namespace snowdesk::ui {

// Follows the desktop's choice of light or dark, which Qt 6.4 cannot report, through the settings portal.
class SystemScheme : public QObject {
    Q_OBJECT

public:
    explicit SystemScheme(QObject* parent);

signals:
    void changed(bool dark);

private slots:
    void takeSetting(const QString& group, const QString& key, const QDBusVariant& value);

private:
    void takeValue(const QDBusVariant& value);
};

} // namespace snowdesk::ui
