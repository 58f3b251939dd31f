#include "core/migration/ClassicUses.h"

#include <QSet>

#include <algorithm>

namespace snowdesk::migration {
namespace {

struct CallRule {
    Classic::Type receiver;
    const char* method;
    const char* code;
    const char* replacement;
    qsizetype arguments = -1; // any number
};

using enum Classic::Type;

// The first rule that fits a call is used.
constexpr CallRule callRules[] = {
    {Factory, "builder", "client-builder",
     "Use builder(name, database, schema, pipe). Each client serves one pipe."},
    {OpenRequest, "builder", "open-request",
     "Remove the request. The client knows the pipe, and openChannel takes the channel's name."},
    {OpenRequest, "setOnErrorOption", "removed",
     "Bad rows are always skipped. To stop on one, watch getChannelStatus().getRowsErrorCount()."},
    {OpenRequest, "setDefaultTimezone", "removed", "The SDK works in UTC. Send times with their zone."},
    {Client, "openChannel", "open-channel",
     "Use openChannel(name).getChannel(). Resume after its offset, or after the handed-over one if it has "
     "none."},
    {Client, "dropChannel", "drop-channel", "Use dropChannel(name)."},
    {Client, "getLatestCommittedOffsetTokens", "offsets",
     "Pass channel names, or use getChannelStatus(names), which also gives rejected rows."},
    {Client, "getName", "renamed", "Use getClientName()."},
    {Client, "flush", "renamed", "Use initiateFlush(), or waitForFlush(timeout)."},
    {Client, "setRefreshToken", "removed", "Give credentials in the client's properties."},
    {Channel, "insertRow", "insert-row",
     "Use appendRow(row, offset). It returns nothing, and throws on back-pressure: wait and retry."},
    {Channel, "insertRows", "insert-rows",
     "The form with one offset is gone. Use appendRows(rows, startOffset, endOffset).", 2},
    {Channel, "insertRows", "insert-rows",
     "Use appendRows(rows, startOffset, endOffset). It returns nothing, and throws on back-pressure."},
    {Channel, "getLatestCommittedOffsetToken", "offsets",
     "It stays, but is null on a new channel and moves past rejected rows. Fall back on the handed-over "
     "offset, and check getChannelStatus()."},
    {Channel, "getName", "renamed", "Use getChannelName()."},
    {Channel, "getFullyQualifiedName", "renamed", "Use getFullyQualifiedChannelName()."},
    {Channel, "close", "close",
     "The flag now means wait for a flush, and needs a timeout. To drop, use the client's dropChannel(name).",
     1},
    {Channel, "close", "close", "It now blocks, and returns no future."},
    {Channel, "isValid", "removed", "Check that getChannelStatus().getStatusCode() is SUCCESS."},
    {Channel, "getTableName", "removed", "A channel knows only its pipe: getPipeName()."},
    {Channel, "getFullyQualifiedTableName", "removed", "Use getFullyQualifiedPipeName()."},
    {Channel, "getTableSchema", "removed", "Read the columns with DESC TABLE."},
    {Response, "hasErrors", "row-errors",
     "Rows are checked after the call. Watch getChannelStatus().getRowsErrorCount()."},
    {Response, "getInsertErrors", "row-errors", "Use getChannelStatus().getLastErrorMessage()."},
    {Response, "getErrorRowCount", "row-errors", "Use getChannelStatus().getRowsErrorCount()."},
};

QString importReplacement(const QString& name)
{
    const QString simple = name.section('.', 4, 4);
    if (simple.startsWith("SnowflakeStreamingIngest") || !simple.front().isLetter()) {
        return "Import from com.snowflake.ingest.streaming.";
    }
    return "Remove it. The high-performance SDK has no such class.";
}

QList<Finding> importFindings(const TypedSource& source)
{
    QList<Finding> findings;
    const auto isStreaming = [](const TypedSource::Import& import) {
        return import.name.startsWith(classicPackage + '.') && !import.name.section('.', 4, 4).isEmpty();
    };
    // The classic jar also holds the Snowpipe client for files, which shares the exception.
    const bool streams = std::ranges::any_of(source.imports(), isStreaming);
    for (const TypedSource::Import& import : source.imports()) {
        if (isStreaming(import)) {
            findings.append({{{}, import.line}, "import", import.name, importReplacement(import.name)});
        } else if (streams && import.name == u"net.snowflake.ingest.utils.SFException") {
            findings.append({{{}, import.line},
                             "import",
                             import.name,
                             "Import com.snowflake.ingest.streaming.SFException."});
        }
    }
    return findings;
}

// -1 for a method reference.
int argumentCount(const TypedSource& source, qsizetype open)
{
    if (!source.at(open).is('(')) {
        return -1;
    }
    int count = source.partner(open) > open + 1 ? 1 : 0;
    int generics = 0;
    for (qsizetype index = open + 1; index < source.partner(open);
         index = std::max(index, source.partner(index)) + 1) {
        const java::Token& token = source.at(index);
        const bool opensGeneric = token.is('<') && source.at(index - 1).text.front().isUpper();
        generics = std::max(generics + int(opensGeneric) - int(token.is('>')), 0);
        count += int(token.is(',') && generics == 0);
    }
    return count;
}

const CallRule* ruleFor(const TypedSource& source, qsizetype name)
{
    const Classic receiver = source.receiverOf(name);
    if (!receiver || !(source.at(name + 1).is('(') || source.at(name - 1).is(':'))) {
        return nullptr;
    }
    const auto* rule = std::ranges::find_if(callRules, [&](const CallRule& known) {
        return receiver.is(known.receiver) && source.at(name).text == QLatin1String(known.method) &&
               (known.arguments < 0 || known.arguments == argumentCount(source, name + 1));
    });
    return rule == std::end(callRules) ? nullptr : rule;
}

// Finds where one client is made to open channels on more than one table.
class TableCount {
public:
    explicit TableCount(const TypedSource& source) : m_source(source) {}

    void see(qsizetype name)
    {
        const java::Token& token = m_source.at(name);
        const Classic receiver = m_source.receiverOf(name);
        if (token.is(u"builder") && receiver.is(Factory)) {
            m_clients.append(name);
        } else if (token.is(u"builder") && receiver.is(OpenRequest)) {
            m_requests.emplace_back();
        } else if (receiver.is(OpenRequest) && !m_requests.isEmpty() && m_source.at(name + 1).is('(') &&
                   (token.is(u"setTableName") || token.is(u"setSchemaName") || token.is(u"setDBName"))) {
            Request& request = m_requests.last();
            for (qsizetype index = name + 2; index < m_source.partner(name + 1); ++index) {
                request.parts[token.text] += m_source.at(index).text.toString().toUpper();
            }
            request.tableCall = token.is(u"setTableName") ? name : request.tableCall;
        }
    }

    std::optional<Finding> finding() const
    {
        QSet<QStringList> tables;
        for (const Request& request : m_requests) {
            if (request.tableCall < 0) {
                continue;
            }
            tables.insert(request.parts.values());
            const bool several = tables.size() > std::max(m_clients.size(), qsizetype(1));
            if (several || variesForOneClient(request.tableCall)) {
                return Finding{{{}, m_source.at(request.tableCall).line},
                               "shared-client",
                               several ? "One client serves several tables"
                                       : "One client can serve any table",
                               "Build a client for each table's pipe."};
            }
        }
        return {};
    }

private:
    struct Request {
        QMap<QStringView, QString> parts;
        qsizetype tableCall = -1;
    };

    // The table comes from a parameter or a loop, and the client is built outside it.
    bool variesForOneClient(qsizetype call) const
    {
        const auto scope = m_source.parameterScope(call + 2);
        return scope && std::ranges::none_of(m_clients, [&](qsizetype client) {
                   return client > scope->begin && client < scope->end;
               });
    }

    const TypedSource& m_source;
    QList<qsizetype> m_clients;
    QList<Request> m_requests;
};

// Spares most files from being parsed. One that imports nothing may still be given a channel by another
// class.
bool mayUseClassicSdk(const QString& text, const MembersByClass& classes)
{
    return text.contains(classicPackage) ||
           std::any_of(classes.keyBegin(), classes.keyEnd(),
                       [&](const QString& name) { return text.contains(name); });
}

} // namespace

ClassicMembers classicMembers(const QString& source)
{
    return source.contains(classicPackage) ? TypedSource(source, {}).members() : ClassicMembers();
}

QList<Finding> classicUses(const QString& text, const MembersByClass& classes)
{
    if (!mayUseClassicSdk(text, classes)) {
        return {};
    }
    const TypedSource source(text, classes);
    QList<Finding> findings = importFindings(source);
    TableCount tables(source);
    for (qsizetype index = 0; index < source.size(); ++index) {
        const java::Token& token = source.at(index);
        if (source.isQualifiedType(index)) {
            const QString name = classicPackage + '.' + token.text.toString();
            findings.append({{{}, token.line}, "import", name, importReplacement(name)});
        } else if (const CallRule* rule = ruleFor(source, index)) {
            findings.append({{{}, token.line}, rule->code, rule->method, rule->replacement});
        }
        tables.see(index);
    }
    if (const auto shared = tables.finding()) {
        findings.append(*shared);
    }
    std::ranges::sort(findings, {}, [](const Finding& finding) {
        return std::tie(finding.place.line, finding.code, finding.found, finding.replacement);
    });
    return findings;
}

} // namespace snowdesk::migration
