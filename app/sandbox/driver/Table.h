#pragma once

#include <QStringList>

#include <optional>

namespace snowdesk::sandbox::driver {

struct ResultColumn {
    QString name;
    QString type = "text"; // as the server names it
};

// A whole result, as the text that SQLGetData gives.
struct Table {
    QList<ResultColumn> columns;
    QList<QList<std::optional<QString>>> rows;
};

} // namespace snowdesk::sandbox::driver
