#pragma once

#include "core/account/Profile.h"

namespace snowdesk {

// A profile in the form that QODBC can pass on unharmed. QODBC reads any database name that holds ".dsn"
// as a file, so only the driver goes there. It appends the user name unescaped, so everything else
// travels behind that.
struct ConnectionString {
    QString databaseName;
    QString userName;
    QStringList secrets; // for taking out of the driver's messages

    static Result<ConnectionString> from(const Profile& profile);
};

QUrl odbcDownloadPage();

// The driver that the profile names, or else whichever of Snowflake's is installed.
Result<QString> findOdbcDriver(const Profile& profile);

} // namespace snowdesk
