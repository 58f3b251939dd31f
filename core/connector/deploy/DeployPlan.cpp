#include "core/connector/deploy/DeployPlan.h"

#include "core/base/Files.h"
#include "core/base/Json.h"
#include "core/base/Text.h"
#include "core/connector/checks/Handlers.h"
#include "core/connector/deploy/SecretFiles.h"
#include "core/connector/deploy/StageGuards.h"
#include "core/connector/deploy/UploadCopies.h"
#include "core/sql/Literals.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace snowdesk {
namespace {

const QString redeployAdvice = QStringLiteral("Restore the project's files and push again.");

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
        const QString message = textAt(item, "message");
        const QString cause = textAt(item, "cause");
        problems.append(Error{
            message, message.contains(cause) ? QString() : cause, {bundle.files.value(inApp, file), line}}
                            .text());
    }
    return fail("The setup script failed validation, so the application was left as it was.\n" +
                (problems.isEmpty() ? result.firstValue() : problems.join('\n')));
}

class DeployPlanner {
public:
    DeployPlanner(const NativeApp& app, const LiveApp& live, const Origin& origin)
        : m_bundle(app.bundle), m_review(live.review), m_files(m_review.shipment.files),
          m_version(app.version), m_manifestPatch(app.patch), m_target(*app.definition.target), m_live(live),
          m_origin(origin), m_staged(live.staged.value_or(StagedFiles())),
          m_package(sql::quoteName(m_target.stage.database)),
          m_application(sql::quoteName(m_target.application)), m_claimSum(m_staged.value(claimPath).sum())
    {
    }

    Result<Plan> plan()
    {
        m_plan.diagnostics = m_review.shipment.notes;
        if (hasErrors(m_plan.diagnostics)) {
            return m_plan;
        }
        TRY(checkInstalledApp());
        createStage();
        QStringList changed;
        for (const auto& [path, file] : m_files.asKeyValueRange()) {
            (m_staged.value(path).holds(*file->content()) ? m_plan.unchanged : changed).append(path);
        }
        const bool asPatch = m_live.installed && !m_live.installed->fromStage();
        if (!changed.isEmpty()) {
            claim(changed);
            if (!asPatch && hasReceipt(m_live.receiptPath())) {
                addInOrder(record(m_live.receiptPath(), "pending\n",
                                  "Other files were staged since this record, so it no longer holds."));
            }
            uploadSideBySide(changed);
        }

        if (asPatch) {
            TRY(deployAsPatch());
        } else {
            deployFromStage(!changed.isEmpty());
        }
        noteLeftovers();
        noteUnknown();
        return m_plan;
    }

private:
    bool hasReceipt(const QString& path) const { return m_review.receipt.isIn(m_staged.value(path)); }

    Status checkInstalledApp() const
    {
        const auto& installed = m_live.installed;
        if (installed && installed->package != m_target.stage.database && installed->package != m_package) {
            return fail(QString("The application %1 was installed from %2, not from %3.")
                            .arg(m_application, installed->package, m_package),
                        "Correct the names in snowflake.yml.");
        }
        return {};
    }

    // A deleted Streamlit page, say, would otherwise live on in the app unnoticed.
    void noteLeftovers()
    {
        constexpr qsizetype mostNamed = 20;
        QStringList removals;
        for (const QString& path : m_review.leftovers) {
            const QString removal = "REMOVE " + stageLocation(m_target.stage, path) + ';';
            if (isNamedLikeASecret(path)) {
                m_plan.diagnostics.append(
                    {"secret-on-stage", Severity::Warning,
                     "The stage holds " + path +
                         ", which looks like a secret and is part of every version made from it.",
                     "Change the secret, and run " + removal});
            } else {
                removals.append(removal);
            }
        }
        if (!removals.isEmpty()) {
            m_plan.diagnostics.append(
                {"left-on-stage", Severity::Warning,
                 "The app keeps " + counted(removals.size(), "staged file") + " that the project lacks.",
                 "Snowdesk removes nothing. To do so, run " + removals.mid(0, mostNamed).join(' ') +
                     (removals.size() > mostNamed ? " Then plan again for the rest." : "")});
        }
    }

    void noteUnknown()
    {
        if (const auto count = std::ranges::count_if(m_staged, &StagedFile::unknown);
            count > 0 && !m_plan.steps.isEmpty()) {
            m_plan.diagnostics.append(
                {"stage-unreadable", Severity::Warning,
                 QString("%1 could not be downloaded to be compared, so this deploy may change nothing.")
                     .arg(counted(count, "staged file")),
                 "LIST gives no checksums of the content on this stage. The role needs READ on it."});
        }
    }

    void addInOrder(Step step)
    {
        step.needs = m_last;
        m_last = {m_plan.add(step)};
    }

    // It comes first, so that whoever finds these files knows whose they are, even if the deploy is cut off.
    void claim(const QStringList& changed)
    {
        const QByteArray bytes = m_origin.mark().toUtf8() + '\n' + m_review.records;
        Step step = record(claimPath, bytes, "Records on the stage who deploys, and from which version.");
        step.after = m_origin.mark() + '\n';
        if (!m_live.claim.isEmpty()) {
            step.before = m_live.claim.first().origin.mark() + '\n';
        }
        step.stillAsPlanned = nothingUploaded(m_target.stage, m_staged, m_files);
        step.prepare = [write = step.prepare] {
            pruneUploadCopies();
            return write();
        };
        // One file that is someone else's holds back the whole deploy: half of each would be neither's app.
        const auto drifted = std::ranges::find_if(
            changed, [&](const QString& path) { return !m_review.drift.value(path).isEmpty(); });
        step.drift = drifted == changed.end() ? m_review.installedDrift
                                              : heldBackBy + *drifted + ": " + m_review.drift.value(*drifted);
        addInOrder(std::move(step));
        m_claimSum = md5Hex(bytes);
        m_claimed = true;
    }

    // With nothing to upload, as after a failed upgrade, the claim on the stage may do.
    void claimUnlessClaimed()
    {
        const bool stands = !m_live.claim.isEmpty() && m_live.claim.first().receipt == m_review.own.receipt;
        if (!m_claimed && !(stands && m_review.installedDrift.isEmpty())) {
            claim({});
        }
    }

    void uploadSideBySide(const QStringList& paths)
    {
        const StageGuard guard = onlyClaimUploaded(m_target.stage, m_staged, m_files, m_claimSum);
        const QList<qsizetype> earlier = m_last;
        for (const QString& path : paths) {
            Step step = upload(path, m_files[path]->source(), *m_files[path]->content());
            step.needs = earlier;
            step.stillAsPlanned = guard;
            m_last.append(m_plan.add(step));
        }
    }

    // For a step that takes the stage to hold this deploy's files and no other's.
    void addGuarded(Step step)
    {
        step.stillAsPlanned = stageHolds(m_target.stage, m_staged, m_files, m_claimSum);
        step.guardsAfterwards = step.action != Action::Validate;
        addInOrder(std::move(step));
    }

    void createStage()
    {
        if (!m_live.packageExists) {
            QString channels;
            if (m_target.releaseChannels) {
                channels =
                    QString(" ENABLE_RELEASE_CHANNELS = ") + (*m_target.releaseChannels ? "TRUE" : "FALSE");
            }
            // Snowflake's CLI manages only packages and applications that carry its comment.
            addInOrder({.object = m_package,
                        .reason = "The application package does not exist yet.",
                        .sql = "CREATE APPLICATION PACKAGE " + m_package +
                               " COMMENT = 'GENERATED_BY_SNOWFLAKECLI' DISTRIBUTION = " +
                               m_target.distribution + channels});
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

    void sendFromCopy(Step& step, const QString& path, const QString& md5,
                      const std::function<Result<QByteArray>()>& read) const
    {
        const QString copy = uploadCopyPath(md5, path.section('/', -1));
        step.sql = putStatement(copy, m_target.stage, path.section('/', 0, -2));
        step.prepare = [copy, read]() -> Status {
            TRY_LET(bytes, read());
            return writeFile(copy, bytes);
        };
    }

    Step upload(const QString& path, const QString& source, const ContentSummary& content) const
    {
        static const QRegularExpression wildcard(R"([*?\[])");
        Step step{.object = path,
                  .action = Action::Upload,
                  .reason = "The stage lacks this file.",
                  .undoAdvice = redeployAdvice,
                  .after = content.text.value_or("Binary file, " + counted(content.size, "byte") + ", MD5 " +
                                                 content.md5),
                  .drift = m_review.drift.value(path)};
        if (m_staged.contains(path)) {
            const StagedFile old = m_staged.value(path);
            step.reason = old.unknown ? "What the staged file holds is unknown."
                                      : "The staged file differs from the project's.";
            step.before = old.text.value_or("Staged file, uploaded " + old.modified);
        }
        const auto read = [source, reviewed = content.md5]() -> Result<QByteArray> {
            TRY_LET(bytes, readFile(source, largestAppFile));
            return md5Hex(bytes) == reviewed
                       ? Result<QByteArray>(bytes)
                       : fail("The file changed after the plan was made.", "Plan again.", {source});
        };
        if (QFileInfo(source).fileName() != path.section('/', -1) || source.contains(wildcard)) {
            sendFromCopy(step, path, content.md5, read);
        } else {
            step.sql = putStatement(source, m_target.stage, path.section('/', 0, -2));
            step.prepare = [read]() -> Status {
                TRY(read());
                return {};
            };
        }
        return step;
    }

    void validate()
    {
        claimUnlessClaimed();
        addGuarded({.object = m_package,
                    .action = Action::Validate,
                    .reason = "Snowflake checks the staged setup script before anything runs it.",
                    .sql = "CALL SYSTEM$VALIDATE_NATIVE_APP_SETUP(" +
                           sql::quoteString(QString('@' + m_target.stage.sql())) + ')',
                    .verify = [bundle = m_bundle](const ResultSet& result) {
                        return checkValidation(result, bundle);
                    }});
    }

    void install(bool uploads)
    {
        const QString source = " USING " + stageLocation(m_target.stage);
        if (m_live.installed) {
            addGuarded({.object = m_application,
                        .action = Action::Upgrade,
                        .risk = Risk::Caution,
                        .reason = uploads ? "Runs the new setup script in the installed application."
                                          : "Nothing shows that the application runs the staged files yet.",
                        .sql = "ALTER APPLICATION " + m_application + " UPGRADE" + source,
                        .undoAdvice = redeployAdvice});
        } else if (!m_target.application.isEmpty()) {
            addGuarded({.object = m_application,
                        .reason = "The application is not installed yet.",
                        .sql = "CREATE APPLICATION " + m_application + " FROM APPLICATION PACKAGE " +
                               m_package + source + " COMMENT = 'GENERATED_BY_SNOWFLAKECLI'"});
        }
    }

    bool upgradeFailed() const
    {
        return m_live.installed && m_live.installed->upgradeState.contains("FAILED");
    }

    void deployFromStage(bool uploads)
    {
        const bool installed = m_target.application.isEmpty() || (m_live.installed && !upgradeFailed());
        if (uploads || !installed || !hasReceipt(m_live.receiptPath())) {
            validate();
            install(uploads);
            leaveReceipt(m_live.receiptPath(), "Records on the stage which files the application now runs.");
        }
    }

    // The release directive is left alone: moving it would upgrade every consumer.
    Status deployAsPatch()
    {
        const InstalledApp& installed = *m_live.installed;
        const QStringList parsed = sql::parseName(m_version).value_or(QStringList());
        const QString named = parsed.size() == 1 ? parsed.first() : m_version;
        const QString version = named.isEmpty() ? installed.version : named;
        const auto pathFor = [&](int number) {
            return receiptPathOf(version + '-' + QString::number(number));
        };
        int patch = m_live.lastPatches.value(version, -1);
        if (patch < 0 && m_manifestPatch != 0) {
            return fail(QString("The new version %1 cannot start at patch %2.")
                            .arg(version, QString::number(m_manifestPatch)),
                        "Set the manifest's patch to 0, or leave it out.",
                        {m_bundle.files.value("manifest.yml")});
        }
        if (patch < 0 || !hasReceipt(pathFor(patch))) {
            ++patch;
            validate();
            addPatch(version, patch);
            leaveReceipt(pathFor(patch), "Records on the stage which files that patch holds.");
        }
        if (installed.version != version || installed.patch != patch || upgradeFailed()) {
            claimUnlessClaimed();
            addGuarded({.object = m_application,
                        .action = Action::Upgrade,
                        .risk = Risk::Caution,
                        .reason = "Moves the application to that patch. One that follows a release directive "
                                  "refuses this.",
                        .sql = QString("ALTER APPLICATION %1 UPGRADE USING VERSION %2 PATCH %3")
                                   .arg(m_application, sql::quoteName(version), QString::number(patch)),
                        .undoAdvice = redeployAdvice});
        }
        return {};
    }

    void addPatch(const QString& version, int patch)
    {
        const QString newVersion = m_live.releaseChannels ? "REGISTER VERSION " : "ADD VERSION ";
        // The number is given, since one that is fixed in the manifest would collide.
        const QString change =
            patch == 0 ? newVersion : "ADD PATCH " + QString::number(patch) + " FOR VERSION ";
        addGuarded(
            {.object = m_package,
             .action = Action::Alter,
             .risk = Risk::Caution,
             .reason = patch == 0
                           ? "The manifest names a version that the package lacks."
                           : "The application was installed from a version, so a change needs a patch.",
             .sql = "ALTER APPLICATION PACKAGE " + m_package + ' ' + change + sql::quoteName(version) +
                    " USING " + stageLocation(m_target.stage)});
    }

    Step record(const QString& path, const QByteArray& bytes, const QString& reason) const
    {
        Step step{.object = path,
                  .action = Action::Upload,
                  .reason = reason,
                  .undoAdvice = redeployAdvice,
                  .after = QString::fromUtf8(bytes)};
        sendFromCopy(step, path, md5Hex(bytes), [bytes] { return bytes; });
        return step;
    }

    // The account does not say which files an application or a patch was made from. Without this, an upload
    // whose upgrade failed would look deployed.
    void leaveReceipt(const QString& path, const QString& reason)
    {
        addGuarded(record(path, m_review.receipt.bytes(), reason));
    }

    const Bundle& m_bundle;
    const Review& m_review;
    const AppFiles& m_files;
    QString m_version;
    int m_manifestPatch;
    const DeployTarget& m_target;
    const LiveApp& m_live;
    const Origin& m_origin;
    StagedFiles m_staged;
    QString m_package;
    QString m_application;
    QString m_claimSum; // of the claim that the stage must hold
    bool m_claimed = false;
    Plan m_plan;
    QList<qsizetype> m_last; // what the next step in order waits for
};

bool lacksBuiltJar(const NativeApp& app)
{
    const AppJars jars(app);
    const auto unbuilt = [&](const QString& jar) {
        return (jar == jars.own() || jar == app.script.catalog->jar) && !jars.all().contains(jar);
    };
    return std::ranges::any_of(app.script.procedures, [&](const AppProcedure& procedure) {
        return std::ranges::any_of(procedure.inEffect().procedure.imports, unbuilt);
    });
}

} // namespace

Diagnostics deployProblems(const NativeApp& app)
{
    Diagnostics problems = app.diagnostics + app.findingDiagnostics() + app.definition.deployNotes;
    problems.removeIf([](const Diagnostic& problem) { return problem.severity == Severity::Note; });
    if (hasErrors(problems)) {
        return problems;
    }
    if (!app.definition.target) {
        problems.append(Diagnostic::from("no-target", app.definition.target.error()));
    }
    if (app.script.usesCatalog || lacksBuiltJar(app)) {
        problems.append({"not-built", Severity::Error, "The app cannot be deployed before it is built.",
                         app.build.advice()});
        return problems;
    }
    return problems + app.bundle.deployNotes;
}

Result<Plan> planDeploy(const NativeApp& app, const LiveApp& live, const Origin& origin)
{
    TRY(requireNoErrors(deployProblems(app)));
    return DeployPlanner(app, live, origin).plan();
}

} // namespace snowdesk
