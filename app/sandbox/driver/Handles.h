#pragma once

#include "app/sandbox/driver/Link.h"

#include <sql.h>
#include <sqlext.h>

#include <future>
#include <mutex>

// The driver manager checks handles and the order of calls before any reaches the driver.
namespace snowdesk::sandbox::driver {

struct Handle {
    virtual ~Handle() = default;

    // Keeps the outcome of a call for SQLGetDiagRec.
    SQLRETURN report(const Status& status);
    SQLRETURN reportTruncation();

    std::optional<Error> diagnostic;
};

struct ConnectionHandle : Handle {
    Link link;
    bool allowsAsync = true;
};

struct StatementHandle : Handle {
    explicit StatementHandle(ConnectionHandle& connection) : connection(connection) {}

    ConnectionHandle& connection;
    bool async = false;
    std::future<Result<Table>> running;
    Table result;
    qsizetype row = -1;
    int column = 0;     // the one last read by SQLGetData
    qsizetype read = 0; // how much of it was given; negative once all of it was

    std::mutex requestMutex;
    QString requestId; // while the statement runs
};

template <typename Type = Handle>
Type& as(SQLHANDLE handle)
{
    return *static_cast<Type*>(static_cast<Handle*>(handle));
}

// Exactly `length` characters, or up to a NUL for SQL_NTS.
QStringView inputText(const SQLWCHAR* text, SQLINTEGER length);
// Copies as much as fits before a NUL, and gives the number of characters copied.
qsizetype copyText(QStringView text, SQLPOINTER buffer, qsizetype capacity);

template <typename Target, typename Source>
void store(Target* target, Source value)
{
    if (target) {
        *target = Target(value);
    }
}

} // namespace snowdesk::sandbox::driver
