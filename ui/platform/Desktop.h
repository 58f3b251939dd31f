#pragma once

#include <QObject>

#include <functional>

namespace snowdesk::platform {

// Sends it to the desktop's notification service, if there is one, without waiting.
void notifyDesktop(const QString& title, const QString& body, bool failure);

// Tells `take` the desktop's choice of light or dark once it is known, and each change while `owner` lives.
void followColorScheme(QObject* owner, const std::function<void(bool dark)>& take);

} // namespace snowdesk::platform
