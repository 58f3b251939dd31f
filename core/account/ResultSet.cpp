#include "core/account/ResultSet.h"

namespace snowdesk {

std::optional<qsizetype> ResultSet::rowNamed(const QString& name) const
{
    for (qsizetype row = 0; row < rows.size(); ++row) {
        if (value(row, u"name") == name) {
            return row;
        }
    }
    return std::nullopt;
}

QString ResultSet::property(QStringView name) const
{
    for (qsizetype row = 0; row < rows.size(); ++row) {
        if (name.compare(value(row, u"property"), Qt::CaseInsensitive) == 0) {
            return value(row, u"value");
        }
    }
    return {};
}

} // namespace snowdesk
