#pragma once

#include "app/sandbox/catalog/Catalog.h"
#include "app/sandbox/engine/Switches.h"

#include <deque>

namespace snowdesk::sandbox {

inline const QString accountName = "NORTHWIND-SANDBOX";
inline const QString accountLocator = "NW12345";
inline const QString userName = "DEMO";
inline const QString defaultRole = "DATA_ENGINEER";
inline const QString defaultWarehouse = "WH_DEFAULT";
inline const QString serverVersion = "9.30.0";

struct Session {
    qint64 id = 0;
    QString role = defaultRole;
    QString warehouse;
    Path schema; // none, a database, or a database and a schema
    Properties parameters;
    QString debuggedApplication;
    QString lastQueryId;
    std::optional<int> transactionDepth; // how deep in calls the open transaction began
};

struct Query {
    QString id;
    QString text;
    QString type;
    qint64 session = 0;
    QString role;
    QString warehouse;
    QString warehouseSize; // only when it used the warehouse
    QString tag;
    bool nested = false; // run by a procedure or a block, not sent by a client
    qint64 start = 0;
    qint64 end = 0;
    std::optional<Error> error;
};

// All that statements read and change. The server runs one statement at a time on it.
struct Account {
    QString folder; // for the files of stages and versions
    Catalog catalog;
    std::deque<Query> history;
    Variants variants;
    QList<Fault> faults;
    QHash<QString, qint64> counters;
};

} // namespace snowdesk::sandbox
