#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/connector/script/SetupScript.h"
#include "core/sql/Cursor.h"
#include "core/sql/Literals.h"
#include "core/sql/Splitter.h"

#include <QDir>
#include <QSet>
#include <QStringConverter>

namespace snowdesk {
namespace {

// Snowflake's own limits, except the last two, which stop files that include each other many times over.
constexpr qsizetype deepestInclude = 5;
constexpr qint64 largestScript = 10 * megabyte;
constexpr qint64 mostTextRun = 100 * megabyte;
constexpr qint64 mostStatementsRun = 500000;

class ScriptReader {
public:
    ScriptReader(const Bundle& bundle, const SdkCatalog& catalog) : m_bundle(bundle), m_script{&catalog} {}

    SetupScript finish()
    {
        m_script.procedures.removeIf([](const AppProcedure& dropped) { return dropped.versions.isEmpty(); });
        return std::move(m_script);
    }

    void include(const QString& path, const Place& from)
    {
        if (m_openFiles.contains(path)) {
            report("circular-include",
                   {"These files include each other: " + (m_openFiles + QStringList{path}).join(" → ") + '.',
                    "Remove this EXECUTE IMMEDIATE FROM.", from});
        } else if (m_openFiles.size() > deepestInclude) {
            report("include-too-deep",
                   {QString("Includes nest more than %1 deep, which Snowflake refuses.").arg(deepestInclude),
                    "Include " + path + " from a file nearer the setup script.", from});
        } else if (m_bundle.files.contains(path)) {
            m_openFiles.append(path);
            runFile(path, from);
            m_openFiles.removeLast();
        } else if (!runFromCatalog(path)) {
            report("missing-include", {"The app has no file " + path + '.', hintForMissing(path), from});
        }
    }

private:
    // The SDK's folder inside the app, if `path` is in it. Version 2.1 prefixed the name with "native-".
    QString sdkFolderOf(const QString& path) const
    {
        const QString& name = m_script.catalog->directory;
        const qsizetype found = path.indexOf(name + '/');
        return found < 0 ? QString() : path.first(found + name.size());
    }

    void report(const QString& code, const Error& error, Severity severity = Severity::Error)
    {
        // A file that is included twice has its faults once.
        if (!m_reported.contains(error.text())) {
            m_reported.insert(error.text());
            m_script.diagnostics.emplace_back(Diagnostic::from(code, error)).severity = severity;
        }
    }

    QString hintForMissing(const QString& path) const
    {
        for (const QString& known : m_bundle.files.keys()) {
            if (known.compare(path, Qt::CaseInsensitive) == 0) {
                return "Letter case matters: it has " + known + '.';
            }
        }
        return "Correct the path, or add the file to the artifacts in snowflake.yml.";
    }

    Result<SourceFile> load(const QString& path)
    {
        if (!m_script.files.contains(path)) {
            const QString onDisk = m_bundle.files.value(path);
            TRY_LET(bytes, readFile(onDisk, largestScript));
            TRY_LET(text, decodeText(bytes, onDisk));
            if (QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8) !=
                QStringConverter::Utf8) {
                report(
                    "encoding",
                    {"Snowflake reads setup scripts only as UTF-8.", "Save the file as UTF-8.", {onDisk, 1}});
            }
            m_script.files.insert(path, {onDisk, bytes, text});
        }
        return m_script.files.value(path);
    }

    // Whether the script may go on, after that much more.
    bool charge(qint64 text, qint64 statements, const Place& place)
    {
        const auto within = [&] { return m_textRun <= mostTextRun && m_statementsRun <= mostStatementsRun; };
        if (!within()) {
            return false;
        }
        m_textRun += text;
        m_statementsRun += statements;
        if (!within()) {
            report("too-large",
                   {QString("With its includes, the script runs over %1 MB or %2 statements.")
                        .arg(grouped(mostTextRun / megabyte), grouped(mostStatementsRun)),
                    "Include each file once. A grant on a whole schema counts once for each procedure.",
                    place});
        }
        return within();
    }

    void noteTemplate(const Place& place)
    {
        report("template",
               {"Snowdesk reads this Jinja template as plain SQL, so it may miss procedures.",
                "Keep overrides in a file that is no template.", place},
               Severity::Warning);
    }

    void runFile(const QString& path, const Place& from)
    {
        const auto file = load(path);
        if (!file) {
            return report("unreadable-file", file.error());
        }
        if (!charge(file->text.size() + 1024, 0, from)) {
            return;
        }
        if (const QStringView start = QStringView(file->text).trimmed(); start.startsWith(u"--!jinja")) {
            noteTemplate({file->path, 1});
        }
        const Author origin = sdkFolderOf(path).isEmpty() ? Author::Project : Author::Sdk;
        const sql::SplitScript split = sql::split(file->text, file->path);
        for (const sql::Statement& statement : split.statements) {
            if (!charge(0, 1, {file->path, statement.line})) {
                return;
            }
            const Span span{path, statement.offset, statement.offset + statement.text.size(), statement.end};
            runStatement(statement.text, span, {file->path, statement.line}, origin);
            if (origin == Author::Project) {
                m_script.ownStatements.append(span);
            }
        }
        if (split.problem) {
            report("syntax", *split.problem);
        }
    }

    bool runFromCatalog(const QString& path)
    {
        const SdkCatalog& catalog = *m_script.catalog;
        const QString folder = sdkFolderOf(path);
        if (folder.section('/', -1) != catalog.directory || m_bundle.hasFolder(folder)) {
            return false;
        }
        const QList<SdkComponent> components = catalog.componentsRunBy(path.sliced(folder.size() + 1));
        for (const SdkComponent& component : components) {
            m_script.usesCatalog = true;
            for (const SdkProcedure& known : component.procedures) {
                ProcedureVersion version{
                    known.procedure, Author::Catalog, {folder + '/' + component.file}, 0, now()};
                for (const QString& role : known.grants) {
                    version.grants.append({role, now()});
                }
                define(std::move(version));
            }
        }
        return !components.isEmpty();
    }

    void runStatement(QStringView text, const Span& span, const Place& place, Author origin)
    {
        sql::Cursor cursor(text);
        if (sql::createsProcedure(text)) {
            if (auto procedure = sql::parseProcedure(text, place)) {
                define({std::move(*procedure), origin, span, place.line, now()});
            } else {
                report("syntax", procedure.error());
            }
        } else if (cursor.accept("EXECUTE IMMEDIATE FROM")) {
            runInclude(cursor, span.file, place);
        } else if (cursor.accept("GRANT") || cursor.accept("REVOKE")) {
            runGrant(cursor, span, place.line, sql::Cursor(text).accept("GRANT"));
        } else if (cursor.accept("CALL")) {
            runCall(cursor, span, place.line);
        } else if (cursor.accept("ALTER PROCEDURE")) {
            runAlter(cursor, span, place.line);
        } else if (cursor.accept("USE") && !cursor.accept("WAREHOUSE")) {
            m_script.contextSwitches.append({span, place.line});
        } else if (cursor.accept("DROP PROCEDURE")) {
            cursor.accept("IF EXISTS");
            if (AppProcedure* dropped = existing(cursor.signature().value_or(QString()))) {
                dropped->versions.clear();
            }
        }
    }

    void runCall(sql::Cursor& cursor, const Span& span, int line)
    {
        if (!cursor.name().join('.').contains("SETUP_EXTERNAL_INTEGRATION")) {
            return;
        }
        m_script.externalAccessCalls.append(now());
        // The procedures are listed in an array, after any integration and secret.
        while (!cursor.atEnd() && !cursor.accept("ARRAY_CONSTRUCT") && !cursor.accept('[')) {
            cursor.take();
        }
        while (!cursor.atEnd()) {
            const sql::Token token = cursor.take();
            const QString written = token.isString() ? sql::stringValue(token) : QString();
            if (const std::optional<QString> signature = sql::Cursor(written).signature()) {
                // The helper lives in PUBLIC, so it finds bare names there.
                const QString full =
                    sql::Cursor(written).name().size() == 1 ? "PUBLIC." + *signature : *signature;
                const qsizetype end = span.begin + token.end();
                m_script.mentions.append({full,
                                          {span.file, span.begin + token.offset, end, end},
                                          line + token.line - 1,
                                          now(),
                                          true,
                                          true,
                                          existing(full) != nullptr});
            }
        }
    }

    void runAlter(sql::Cursor& cursor, const Span& span, int line)
    {
        AppProcedure* altered =
            cursor.accept("IF EXISTS") && !existing(sql::Cursor(cursor).signature().value_or(QString()))
                ? nullptr
                : mention(cursor, span, line);
        if (!altered) {
            return;
        }
        m_script.mentions.last().attachesAccess =
            cursor.accept("SET") &&
            cursor.rest().contains(u"EXTERNAL_ACCESS_INTEGRATIONS", Qt::CaseInsensitive);
        if (!altered->inEffect().firstAltered) {
            altered->versions.last().firstAltered = now();
        }
    }

    void runInclude(sql::Cursor& cursor, const QString& includer, const Place& place)
    {
        const std::optional<QString> written = cursor.string();
        if (!written || !(cursor.atEnd() || cursor.peek().is("USING") || cursor.peek().is("DRY_RUN"))) {
            return report("syntax", {"Expected one path in single quotes after EXECUTE IMMEDIATE FROM.",
                                     "Check its quotes and its semicolon.", place});
        }
        if (cursor.peek().is("USING")) {
            noteTemplate(place);
        }
        const QString folder = written->startsWith('/') ? "." : QFileInfo(includer).path();
        const QString path = QDir::cleanPath(folder + '/' + *written);
        if (const QString sdkFolder = sdkFolderOf(path);
            !sdkFolder.isEmpty() && sdkFolderOf(includer).isEmpty()) {
            m_script.sdkIncludes.append({path.sliced(sdkFolder.size() + 1), place.line, now()});
        }
        include(path, place);
    }

    void runGrant(sql::Cursor& cursor, const Span& span, int line, bool grants)
    {
        while (!cursor.atEnd() && !cursor.accept("ON")) {
            cursor.take();
        }
        QList<AppProcedure*> targets;
        const bool namesOne = cursor.accept("PROCEDURE");
        if (AppProcedure* target = namesOne ? mention(cursor, span, line) : nullptr) {
            targets.append(target);
        } else if (cursor.accept("ALL PROCEDURES IN SCHEMA")) {
            targets = inSchema(cursor.name());
            charge(0, targets.size(), m_script.placeOf(span, line));
        }
        if (!cursor.accept(grants ? "TO APPLICATION ROLE" : "FROM APPLICATION ROLE")) {
            return;
        }
        const QString role = sql::quoteName(cursor.name());
        for (AppProcedure* target : targets) {
            ProcedureVersion& version = target->versions.last();
            if (!grants) {
                version.grants.removeIf([&](const Grant& grant) { return grant.role == role; });
                version.revoked.append(role);
                continue;
            }
            version.grants.append({role, now()});
            if (namesOne && span.file == version.span.file &&
                now() == version.moment + version.adjoiningGrants.size() + 1) {
                version.adjoiningGrants.append(span);
            }
        }
    }

    void define(ProcedureVersion version)
    {
        const AppProcedure routine{version.procedure.signature()};
        const qsizetype index = m_indexes.value(routine.key(), m_script.procedures.size());
        if (index == m_script.procedures.size()) {
            m_indexes.insert(routine.key(), index);
            m_script.procedures.append(routine);
        }
        QList<ProcedureVersion>& versions = m_script.procedures[index].versions;
        if (!versions.isEmpty()) {
            const sql::Procedure& procedure = version.procedure;
            const Span& earlier = versions.last().span;
            if (procedure.onExisting == sql::OnExisting::Keep) {
                return m_script.ignored.append(std::move(version));
            }
            if (procedure.copyGrants || procedure.onExisting == sql::OnExisting::Alter) {
                version.grants = versions.last().grants;
            }
            // Running the same statement again overrides nothing.
            if (earlier.file == version.span.file && earlier.begin == version.span.begin) {
                versions.removeLast();
            }
        }
        versions.append(std::move(version));
    }

    AppProcedure* existing(const QString& signature)
    {
        const qsizetype index = m_indexes.value({RoutineKind::Procedure, signature}, -1);
        return index < 0 || m_script.procedures[index].versions.isEmpty() ? nullptr
                                                                          : &m_script.procedures[index];
    }

    // Reads the signature that comes next, and gives its procedure if there is one.
    AppProcedure* mention(sql::Cursor& cursor, const Span& span, int line)
    {
        const qsizetype begin = span.begin + cursor.peek().offset;
        const std::optional<QString> signature = cursor.signature();
        if (!signature) {
            return nullptr;
        }
        const qsizetype end = span.begin + cursor.consumed();
        AppProcedure* procedure = existing(*signature);
        m_script.mentions.append(
            {*signature, {span.file, begin, end, end}, line, now(), false, false, procedure != nullptr});
        return procedure;
    }

    QList<AppProcedure*> inSchema(const QStringList& schema)
    {
        const QString prefix = sql::quoteName(schema) + '.';
        QList<AppProcedure*> found;
        for (AppProcedure& procedure : m_script.procedures) {
            if (procedure.kind == RoutineKind::Procedure && !procedure.versions.isEmpty() &&
                procedure.signature.startsWith(prefix)) {
                found.append(&procedure);
            }
        }
        return found;
    }

    Moment now() const { return m_script.ownStatements.size(); }

    const Bundle& m_bundle;
    SetupScript m_script;
    QHash<RoutineKey, qsizetype> m_indexes;
    QStringList m_openFiles;
    QSet<QString> m_reported;
    qint64 m_textRun = 0;
    qint64 m_statementsRun = 0;
};

} // namespace

SetupScript SetupScript::read(const Bundle& bundle, const QString& entry, const Place& namedAt,
                              const SdkCatalog& catalog)
{
    ScriptReader reader(bundle, catalog);
    reader.include(QDir::cleanPath("./" + entry), namedAt);
    return reader.finish();
}

} // namespace snowdesk
