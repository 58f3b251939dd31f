#include "app/sandbox/server/Routes.h"

namespace snowdesk::sandbox {
namespace {

Json rowType(const Field& field)
{
    Json type = {{"name", field.name},    {"nullable", true},     {"database", ""},
                 {"schema", ""},          {"table", ""},          {"length", nullptr},
                 {"byteLength", nullptr}, {"precision", nullptr}, {"scale", nullptr}};
    switch (field.unstated.type) {
    case Type::Text:
        type.update({{"type", "text"}, {"length", 16777216}, {"byteLength", 16777216}});
        break;
    case Type::Number:
        type.update({{"type", "fixed"}, {"precision", 38}, {"scale", 0}});
        break;
    case Type::Timestamp:
        type.update({{"type", "timestamp_ltz"}, {"precision", 0}, {"scale", 3}});
        break;
    default:
        type["type"] = field.unstated.type == Type::Boolean ? "boolean" : "variant";
    }
    return type;
}

Json cell(const Value& value)
{
    if (!value.text) {
        return nullptr;
    }
    if (value.type == Type::Timestamp) {
        return value.text->rightJustified(4, '0').insert(std::max(value.text->size() - 3, qsizetype(1)), '.');
    }
    if (value.type == Type::Boolean) {
        return value.isTrue() ? "1" : "0";
    }
    return *value.text;
}

Json transferData(const Transfer& transfer)
{
    return {{"command", transfer.upload ? "UPLOAD" : "DOWNLOAD"},
            {"src_locations", transfer.sources},
            {"localLocation", transfer.localFolder},
            {"parallel", 4},
            {"threshold", 200 * 1024 * 1024}, // above it, a driver sends a file in parts
            {"autoCompress", transfer.compress},
            {"sourceCompression", "auto_detect"},
            {"overwrite", transfer.overwrite},
            {"stageInfo",
             {{"locationType", "LOCAL_FS"}, {"location", transfer.stageFolder}, {"creds", Json::object()}}}};
}

Json rowData(const Rows& rows)
{
    Json data = {{"queryResultFormat", "json"},
                 {"total", rows.rows.size()},
                 {"returned", rows.rows.size()},
                 {"rowtype", Json::array()},
                 {"rowset", Json::array()}};
    for (const Field& field : rows.fields) {
        data["rowtype"].push_back(rowType(field));
    }
    Json& rowset = data["rowset"];
    for (const Row& row : rows.rows) {
        Json::array_t cells;
        cells.reserve(row.size());
        for (const Value& value : row) {
            cells.push_back(cell(value));
        }
        rowset.emplace_back(std::move(cells));
    }
    return data;
}

// An ODBC driver gives rows only for the types that call for them.
int statementTypeId(const QString& type)
{
    static const QHash<QString, int> ids = {
        {"SELECT", 0x1000},        {"EXPLAIN", 0x2000},      {"INSERT", 0x3100},
        {"UPDATE", 0x3200},        {"DELETE", 0x3300},       {"MERGE", 0x3400},
        {"ALTER_SESSION", 0x4100}, {"USE", 0x4300},          {"SHOW", 0x4400},
        {"DESCRIBE", 0x4500},      {"LIST_FILES", 0x4701},   {"BEGIN_TRANSACTION", 0x5000},
        {"COMMIT", 0x5100},        {"ROLLBACK", 0x5000},     {"GET_FILES", 0x7101},
        {"PUT_FILES", 0x7102},     {"REMOVE_FILES", 0x7103}, {"CALL", 0x9000},
        {"UNKNOWN", 0x9000}}; // a block, whose result is taken to be like a procedure's
    return ids.value(type, 0x6000);
}

} // namespace

Json resultData(const Answer& answer)
{
    const Rows& rows = *answer.result;
    Json data = rows.transfer ? transferData(*rows.transfer) : rowData(rows);
    data["queryId"] = answer.queryId;
    data["statementTypeId"] = statementTypeId(answer.type);
    return data;
}

} // namespace snowdesk::sandbox
