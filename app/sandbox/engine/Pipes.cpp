#include "app/sandbox/catalog/Channels.h"
#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Show.h"
#include "app/sandbox/engine/Tables.h"
#include "core/sql/Names.h"

namespace snowdesk::sandbox {
namespace {

constexpr qsizetype pipesPerTable = 10;

void readDataSource(Reader& reader)
{
    reader.expect("TABLE");
    reader.expect('(');
    reader.expect("DATA_SOURCE");
    reader.expect('(');
    reader.expect("TYPE");
    if (!reader.acceptOperator(u"=>") || reader.literal() != "STREAMING") {
        reader.unexpected();
    }
    reader.expect(')');
    reader.expect(')');
}

// COPY allows only some functions, and every conversion.
void requireCopyFunctions(Reader values)
{
    static const QStringList allowed =
        QString(
            "ARRAY_CONSTRUCT ARRAY_SIZE ASCII CAST CEIL CHAR CHECK_JSON CHECK_XML CHR CONCAT "
            "CONVERT_TIMEZONE "
            "DATE ENDSWITH EQUAL_NULL FLOOR GET GET_PATH HEX_DECODE_STRING HEX_ENCODE IFF IFNULL IS_ARRAY "
            "IS_BOOLEAN IS_DECIMAL IS_INTEGER IS_NULL_VALUE IS_OBJECT IS_TIME LEN LENGTH LPAD LTRIM MD5 "
            "MD5_HEX NULLIF NVL NVL2 OBJECT_CONSTRUCT PARSE_IP PARSE_JSON PARSE_URL PARSE_XML RANDOM "
            "REGEXP_REPLACE REGEXP_SUBSTR REPLACE REVERSE RPAD RTRIM SPLIT SPLIT_PART STARTSWITH SUBSTR "
            "SUBSTRING TIME TRIM TRY_CAST TRY_HEX_DECODE_STRING UNICODE UUID_STRING XMLGET")
            .split(' ');
    for (sql::Token previous; !values.atEnd() && !values.peek().is("FROM");) {
        const sql::Token token = values.take();
        const QString name = token.text.toString().toUpper();
        const bool isType = previous.is(':') || previous.is("AS");
        if (token.kind == sql::TokenKind::Word && sql::isPlainName(name) && values.peek().is('(') &&
            !isType && !allowed.contains(name) && !name.startsWith("TO_") && !name.startsWith("TRY_TO_")) {
            refuseCompilation(2300, "0A000", QString("Function '%1' not supported within a COPY").arg(name));
        }
        previous = token;
    }
}

// Reads up to the end of "(SELECT ... FROM source)", and gives the number of values selected.
qsizetype readTransform(Reader& reader)
{
    reader.expect("SELECT");
    requireCopyFunctions(reader);
    qsizetype values = 1;
    while (!reader.accept("FROM")) {
        if (reader.atEnd()) {
            reader.unexpected();
        }
        values += !reader.parenthesized() && reader.take().is(',') ? 1 : 0;
    }
    readDataSource(reader);
    reader.expect(')');
    return values;
}

void readCopy(Statement& statement, const Object& table)
{
    const QList<QStringView> columns = statement.parenthesized().value_or(QList<QStringView>());
    requireColumns(table, columns);
    statement.expect("FROM");
    const bool transforms = statement.accept('(');
    if (!transforms) {
        readDataSource(statement);
    } else if (readTransform(statement) != (columns.isEmpty() ? table.columns.size() : columns.size())) {
        refuseCompilation(2020, "21S01", "Insert value list does not match column list");
    }
    const Properties options = statement.options(transforms ? "cluster_at_ingest_time"
                                                            : "cluster_at_ingest_time match_by_column_name");
    if (options.value("cluster_at_ingest_time") == "TRUE" && table["cluster_by"].isEmpty()) {
        refuseValue("TRUE", "CLUSTER_AT_INGEST_TIME: the table has no clustering key");
    }
}

void addChannels(const Context& context, Kind kind, const ShowFilter& filter, Rows& result)
{
    const Variants& variants = context.account.variants;
    const QString domain = kind == Kind::Channel ? "PIPE" : "TABLE";
    const QString parentDomain = variants.is("parentDomain", "lower") ? domain.toLower() : domain;
    const QString hidden = variants.is("elasticChannel", "hidden") ? "ELASTIC" : "";
    const qint64 time = now();
    for (const Object* channel : context.account.catalog.under(kind, filter.parent)) {
        const Path& path = channel->path;
        if (result.rows.size() == showRowLimit || !filter.admits(path[3]) || path[3] == hidden) {
            continue;
        }
        const Properties state = channelAt(*channel, time);
        const QString table = targetOf(context.account.catalog, *channel).last();
        Properties row = shownProperties(*channel);
        row.insert({{"name", path[3]},
                    {"table_name", table},
                    {"client_sequencer", state["clientSequencer"]},
                    {"row_sequencer", state["rowsInserted"]},
                    {"offset_token", state["offset"]},
                    {"parent_name", path[2]},
                    {"parent_domain", parentDomain}});
        result.add(row);
    }
}

} // namespace

Rows createPipe(Statement& statement)
{
    Object pipe{Kind::Pipe, statement.newPath(Kind::Pipe), statement.options("comment")};
    statement.expect("AS");
    pipe.properties["definition"] = statement.rest().toString();
    statement.expect("COPY INTO");
    const Object& table = statement.existing(Kind::Table);
    readCopy(statement, table);
    pipe.properties["table"] = sql::quoteName(table.path);
    if (pipe.path.last().endsWith("-STREAMING")) {
        refuseValue(pipe.path.last(), "name: it is kept for a table's default pipe");
    }
    const auto rival = [&](const Object* other) {
        return (*other)["table"] == pipe["table"] && other->path != pipe.path;
    };
    if (std::ranges::count_if(statement.catalog.under(Kind::Pipe, {}), rival) >= pipesPerTable) {
        refuseValue(pipe["table"], "COPY INTO: a table has at most 10 pipes");
    }
    return statement.created(pipe);
}

Rows showChannels(Statement& statement)
{
    const ShowFilter filter = ShowFilter::read(statement);
    Rows result =
        Rows::withColumns("created_on:time name database_name schema_name table_name client_sequencer:number "
                          "row_sequencer:number offset_token parent_name parent_domain");
    if (filter.within != Kind::Pipe) {
        addChannels(statement.context, Kind::ClassicChannel, filter, result);
    }
    if (filter.within == Kind::Pipe || (filter.within != Kind::Table && statement.context.account.variants.is(
                                                                            "pipeChannels", "everywhere"))) {
        addChannels(statement.context, Kind::Channel, filter, result);
    }
    return result;
}

} // namespace snowdesk::sandbox
