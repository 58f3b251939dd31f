#pragma once

#include "core/warehouse/generation/Generation.h"

// A small project and account for tests that need no sandbox.
namespace snowdesk::test {

inline CatalogObject table(const QString& schema, const QString& name, const QString& columns = {},
                           qint64 rows = 10)
{
    return {.name = {"DB", schema, name},
            .rows = rows,
            .bytes = rows * 100,
            .columns = columns.split(' ', Qt::SkipEmptyParts)};
}

struct Sample {
    ProjectFile project;
    Catalog catalog{
        {table("VAULT", "H_ORDERS", "ORDER_HK LOAD_DTS NUMBER", 5000),
         table("VAULT", "S_ORDER_LINES", "ORDER_HK HASHDIFF LOAD_DTS STATUS"),
         table("STAGE", "STG_ORDERS", "ORDER_HK LOAD_DTS NUMBER STATUS ORDER_HASHDIFF LINE_HASHDIFF"),
         table("OLD", "H_ORDERS"),
         table("VAULT", "Order lines"),
         {.name = {"DB", "OPS", "H_TASK"}, .type = ObjectType::Task},
         {.name = {"DB", "OPS", "H_PROC"}, .type = ObjectType::Procedure, .arguments = "(NUMBER)"}}};
    Environment environment;

    QList<ObjectRow> rows() const { return listObjects(project, catalog); }
    ObjectRow row(const QString& glob) const { return matchObjects(rows(), glob).value(0); }
    Generation generate() const { return generateProcedures(project, environment, rows()); }
};

} // namespace snowdesk::test
