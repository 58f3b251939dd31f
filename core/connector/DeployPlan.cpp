#include "core/connector/DeployPlan.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/connector/Stage.h"
#include "core/sql/Literals.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace snowdesk {
namespace {

// A FAIL comes back as an ordinary row.
Status checkValidation(const ResultSet& result, const Bundle& bundle)
{
    const Json report = parseJson(result.firstValue().toUtf8()).value_or(Json());
    if (textAt(report, "status") == u"SUCCESS") {
        return {};
    }
    QStringList problems;
    for (const Json& item : report.is_object() ? report.value("errors", Json()) : Json()) {
        const QString file = textAt(item, "fileName");
        const QString inApp =
            file.startsWith('@') ? file.section('/', 1) : file.mid(file.startsWith('/') ? 1 : 0);
        const int line = item.contains("line") && item["line"].is_number() ? item["line"].get<int>() : 0;
        problems.append(
            Error{textAt(item, "message"), textAt(item, "cause"), {bundle.files.value(inApp, file), line}}
                .text());
    }
    return fail("The setup script failed validation, so the application was left as it was.\n" +
                (problems.isEmpty() ? result.firstValue() : problems.join('\n')));
}

class DeployPlanner {
public:
    DeployPlanner(const NativeApp& app, const LiveApp& live)
        : m_bundle(app.bundle), m_target(*app.definition.target), m_live(live),
          m_staged(live.staged.value_or(QMap<QString, QString>())),
          m_package(sql::quoteName(m_target.stage.database)),
          m_application(sql::quoteName(m_target.application))
    {
    }

    Result<Plan> plan()
    {
        TRY(checkInstalledApp());
        createStage();
        QList<qsizetype> uploads = m_last;
        QByteArray receipt;
        for (const auto& [path, source] : m_bundle.files.asKeyValueRange()) {
            TRY_LET(bytes, readFile(source, largestAppFile));
            receipt += md5Hex(bytes).toLatin1() + "  " + path.toUtf8() + '\n';
            if (matchesListedSum(bytes, m_staged.value(path))) {
                m_plan.unchanged.append(path);
            } else {
                uploads.append(m_plan.add(upload(path, source, bytes)));
            }
        }
        m_last = uploads;

        const bool installed = m_target.application.isEmpty() ||
                               (m_live.installed && !m_live.installed->upgradeState.contains("FAILED"));
        if (!m_plan.steps.isEmpty() || !installed || m_staged.value(receiptPath()) != md5Hex(receipt)) {
            validate();
            install();
            leaveReceipt(receipt);
        }
        return m_plan;
    }

private:
    Status checkInstalledApp() const
    {
        const auto& installed = m_live.installed;
        if (installed && installed->package != m_target.stage.database && installed->package != m_package) {
            return fail(QString("The application %1 was installed from %2, not from %3.")
                            .arg(m_application, installed->package, m_package),
                        "Correct the names in snowflake.yml.");
        }
        if (installed && installed->version != u"UNVERSIONED") {
            return fail(
                QString("The application %1 runs the version %2, and cannot be upgraded from a stage.")
                    .arg(m_application, installed->version),
                "Add a version or a patch with Snowflake's CLI.");
        }
        return {};
    }

    void addInOrder(Step step)
    {
        step.needs = m_last;
        m_last = {m_plan.add(std::move(step))};
    }

    void createStage()
    {
        if (!m_live.packageExists) {
            // Snowflake's CLI manages only packages and applications that carry its comment.
            addInOrder(
                {.object = m_package,
                 .reason = "The application package does not exist yet.",
                 .sql = "CREATE APPLICATION PACKAGE " + m_package +
                        " COMMENT = 'GENERATED_BY_SNOWFLAKECLI' DISTRIBUTION = " + m_target.distribution});
        }
        if (!m_live.staged) {
            addInOrder({.object = m_target.stage.schemaSql(),
                        .reason = "The stage needs a schema.",
                        .sql = "CREATE SCHEMA IF NOT EXISTS " + m_target.stage.schemaSql()});
            addInOrder({.object = m_target.stage.sql(),
                        .reason = "The app's files need a stage.",
                        .sql = "CREATE STAGE IF NOT EXISTS " + m_target.stage.sql() +
                               " ENCRYPTION = (TYPE = 'SNOWFLAKE_SSE') DIRECTORY = (ENABLE = TRUE)"});
        }
    }

    // PUT keeps a file's name and expands wildcards, so some files have to be sent from a copy.
    void sendFromCopy(Step& step, const QString& path, const QByteArray& bytes) const
    {
        const QString copy = dataPath("uploads/" + md5Hex(bytes) + '/' + path.section('/', -1));
        step.sql = putStatement(copy, m_target.stage, path.section('/', 0, -2));
        step.prepare = [copy, bytes] { return writeFile(copy, bytes); };
    }

    Step upload(const QString& path, const QString& source, const QByteArray& bytes) const
    {
        static const QRegularExpression wildcard(R"([*?\[])");
        const bool replaces = m_staged.contains(path);
        Step step{.object = path,
                  .action = Action::Upload,
                  .reason =
                      replaces ? "The staged file differs from the project's." : "The stage lacks this file.",
                  .after = diffableText(bytes).value_or("Binary file, " + counted(bytes.size(), "byte") +
                                                        ", MD5 " + md5Hex(bytes)),
                  .needs = m_last};
        if (replaces) {
            step.before = m_live.stagedText.value(path, "Staged file, MD5 " + m_staged.value(path));
        }
        if (QFileInfo(source).fileName() != path.section('/', -1) || source.contains(wildcard)) {
            sendFromCopy(step, path, bytes);
            return step;
        }
        step.sql = putStatement(source, m_target.stage, path.section('/', 0, -2));
        step.prepare = [source, reviewed = sha256Hex(bytes)]() -> Status {
            TRY_LET(current, readFile(source, largestAppFile));
            return sha256Hex(current) == reviewed
                       ? Status()
                       : fail("The file changed after the plan was made.", "Plan again.", {source});
        };
        return step;
    }

    void validate()
    {
        addInOrder({.object = m_package,
                    .action = Action::Validate,
                    .reason = "Snowflake checks the staged setup script before anything runs it.",
                    .sql = "CALL SYSTEM$VALIDATE_NATIVE_APP_SETUP(" +
                           sql::quoteString(QString('@' + m_target.stage.sql())) + ')',
                    .verify = [bundle = m_bundle](const ResultSet& result) {
                        return checkValidation(result, bundle);
                    }});
    }

    void install()
    {
        const QString source = " USING " + stageLocation(m_target.stage);
        if (m_live.installed) {
            const bool uploads = m_plan.steps.size() > 1;
            addInOrder({.object = m_application,
                        .action = Action::Upgrade,
                        .risk = Risk::Caution,
                        .reason = uploads ? "Runs the new setup script in the installed application."
                                          : "Nothing shows that the application runs the staged files yet.",
                        .sql = "ALTER APPLICATION " + m_application + " UPGRADE" + source});
        } else if (!m_target.application.isEmpty()) {
            addInOrder({.object = m_application,
                        .reason = "The application is not installed yet.",
                        .sql = "CREATE APPLICATION " + m_application + " FROM APPLICATION PACKAGE " +
                               m_package + source + " COMMENT = 'GENERATED_BY_SNOWFLAKECLI'"});
        }
    }

    QString receiptPath() const
    {
        const QString owner = m_target.application.isEmpty() ? m_target.stage.database : m_target.application;
        return "snowdesk/" + QString::fromLatin1(owner.toUtf8().toPercentEncoding()) + ".deployed";
    }

    // The account does not say which files an application was last upgraded from. Without this, an upload
    // whose upgrade failed would look deployed.
    void leaveReceipt(const QByteArray& receipt)
    {
        Step step{.object = receiptPath(),
                  .action = Action::Upload,
                  .reason = "Records on the stage which files the application now runs.",
                  .after = QString::fromUtf8(receipt)};
        sendFromCopy(step, receiptPath(), receipt);
        addInOrder(std::move(step));
    }

    const Bundle& m_bundle;
    const DeployTarget& m_target;
    const LiveApp& m_live;
    QMap<QString, QString> m_staged;
    QString m_package;
    QString m_application;
    Plan m_plan;
    QList<qsizetype> m_last; // what the next step in order waits for
};

} // namespace

Diagnostics deployProblems(const NativeApp& app)
{
    Diagnostics problems = app.diagnostics + app.definition.deployNotes;
    if (!firstError(problems)) {
        return problems;
    }
    if (!app.definition.target) {
        problems.append(Diagnostic::from("no-target", app.definition.target.error()));
    }
    if (app.script.usesCatalog) {
        problems.append({"not-built", Severity::Error, "The connector cannot be deployed before it is built.",
                         "Run ./gradlew copyInternalComponents copySdkComponents in the project."});
        return problems;
    }
    return problems + app.bundle.unbuilt;
}

Result<Plan> planDeploy(const NativeApp& app, const LiveApp& live)
{
    TRY(firstError(deployProblems(app)));
    return DeployPlanner(app, live).plan();
}

} // namespace snowdesk
