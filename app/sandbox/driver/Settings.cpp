#include "app/sandbox/driver/Settings.h"

namespace snowdesk::sandbox::driver {
namespace {

// Takes a value and its semicolon off the front of `rest`.
std::optional<QString> takeValue(QStringView& rest)
{
    const bool braced = rest.trimmed().startsWith('{');
    qsizetype end = 0;
    if (braced) {
        end = rest.indexOf('}');
        while (end >= 0 && rest.sliced(end).startsWith(u"}}")) {
            end = rest.indexOf('}', end + 2);
        }
    }
    if (end < 0) {
        return std::nullopt;
    }
    const qsizetype semicolon = rest.indexOf(';', end);
    const QStringView written = rest.first(semicolon < 0 ? rest.size() : semicolon);
    rest = rest.mid(written.size() + 1);
    if (!braced) {
        return written.trimmed().toString();
    }
    if (!written.sliced(end + 1).trimmed().isEmpty()) {
        return std::nullopt;
    }
    return written.first(end).sliced(written.indexOf('{') + 1).toString().replace("}}", "}");
}

} // namespace

Result<Settings> parseSettings(QStringView connectionString)
{
    Settings settings;
    for (QStringView rest = connectionString; rest.contains('=');) {
        const QString key = rest.first(rest.indexOf('=')).toString().section(';', -1).trimmed().toUpper();
        rest = rest.sliced(rest.indexOf('=') + 1);
        const std::optional<QString> value = takeValue(rest);
        if (!value) {
            return failWith("08001",
                            QString("The braces around the value of %1 are not closed properly.").arg(key));
        }
        if (settings.contains(key)) {
            return failWith("08001", QString("The connection string repeats the key %1.").arg(key));
        }
        settings.insert(key, *value);
    }
    return settings;
}

} // namespace snowdesk::sandbox::driver
