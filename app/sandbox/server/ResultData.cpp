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
            {"autoCompress", transfer.compress},
            {"sourceCompression", "auto_detect"},
            {"overwrite", transfer.overwrite},
            {"stageInfo",
             {{"locationType", "LOCAL_FS"}, {"location", transfer.stageFolder}, {"creds", Json::object()}}}};
}

} // namespace

Json resultData(const Rows& rows)
{
    if (rows.transfer) {
        return transferData(*rows.transfer);
    }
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

} // namespace snowdesk::sandbox
