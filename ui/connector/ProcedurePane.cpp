#include "ui/connector/ProcedurePane.h"

#include "core/connector/Override.h"
#include "core/connector/SdkCatalog.h"
#include "ui/connector/ProcedureModel.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FactList.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/SqlEditor.h"
#include "ui/widgets/StateView.h"

#include <QTimer>

namespace snowdesk::ui {
namespace {

QString argumentsOf(const sql::Procedure& procedure)
{
    QStringList parts;
    for (const sql::Argument& argument : procedure.arguments) {
        parts.append(argument.name + ' ' + argument.type +
                     (argument.defaultValue.isEmpty() ? "" : " = " + argument.defaultValue));
    }
    return parts.isEmpty() ? "None" : parts.join(", ");
}

QString stateSentence(const AppProcedure& procedure)
{
    const QString role = SdkCatalog::bundled().roleOf(procedure.signature);
    const QString kind = role == u"hook" || role == u"entry point" ? role : "procedure";
    if (procedure.inEffect().origin != Origin::Project) {
        return "The SDK's default " + kind;
    }
    if (!procedure.overridden()) {
        return "The project's own procedure";
    }
    return procedure.versions.first().origin == Origin::Project ? "Overrides an earlier definition"
                                                                : "Overrides the SDK's " + kind;
}

} // namespace

ProcedurePane::ProcedurePane(ProjectDocument& project)
    : m_project(project), m_name(new ElidedLabel(Type::Heading)), m_facts(new FactList("procedureFacts")),
      m_banner(new Banner("procedureBanner")), m_editor(new SqlEditor("bodyEditor", "Procedure body")),
      m_body(new StateView("bodyState", m_editor)), m_hint(new ElidedLabel(Type::Body, Tone::Neutral)),
      m_reset(button("resetOverride", "Reset to default", "arrow-counterclockwise")),
      m_discard(button("discardDraft", "Discard")), m_save(primaryButton("saveOverride", "Save", "check2")),
      m_checkSoon(new QTimer(this))
{
    m_hint->setObjectName("bodyHint");
    m_editor->setReadOnly(false);
    m_checkSoon->setSingleShot(true);
    m_checkSoon->setInterval(300);
    setLayout(padded(column({m_name,
                             m_facts,
                             Space{4},
                             m_banner,
                             {m_body, 1},
                             m_hint,
                             row({m_reset, Stretch(), m_discard, m_save})})));

    connect(&project, &ProjectDocument::opened, this, [this] { m_drafts.clear(); });
    connect(&project, &ProjectDocument::changed, this, &ProcedurePane::load);
    connect(m_editor->document(), &QTextDocument::contentsChange, this, &ProcedurePane::takeTyping);
    connect(m_checkSoon, &QTimer::timeout, this, &ProcedurePane::checkDraft);
    connect(m_save, &QPushButton::clicked, this, &ProcedurePane::save);
    connect(m_reset, &QPushButton::clicked, this, &ProcedurePane::resetToDefault);
    connect(m_discard, &QPushButton::clicked, this, [this] {
        m_drafts.remove(m_signature);
        load();
    });
}

void ProcedurePane::showProcedure(const QString& signature)
{
    if (std::exchange(m_signature, signature) != signature) {
        load();
    }
}

const AppProcedure* ProcedurePane::procedure() const
{
    const auto& project = m_project.current();
    return project && project->app ? project->app->script.find(m_signature).value_or(nullptr) : nullptr;
}

void ProcedurePane::load()
{
    const AppProcedure* shown = procedure();
    if (!shown) {
        return;
    }
    m_banner->hide();
    showFacts(*shown);
    const ProcedureVersion& version = shown->inEffect();
    m_loading = true;
    m_editor->setCode(m_drafts.value(m_signature, startingBody(version)));
    m_loading = false;

    const bool hasSqlBody = version.procedure.language == u"SQL" && version.procedure.body;
    if (hasSqlBody || m_drafts.contains(m_signature)) {
        m_body->showContent();
    } else {
        const bool fromCatalog = version.procedure.language == u"SQL";
        const auto startWriting = [this] {
            m_drafts.insert(m_signature, m_editor->code());
            load();
            m_editor->setFocus();
        };
        m_body->showEmpty("code-slash",
                          fromCatalog ? "The SDK's default"
                                      : "Written in " + languageName(version.procedure.language),
                          fromCatalog ? "Its body shows here once Gradle has unpacked the SDK's files."
                                      : "Its handler does the work. A SQL body would replace that handler.",
                          {"Override with SQL", startWriting});
    }
    checkDraft();
    updateButtons();
}

void ProcedurePane::showFacts(const AppProcedure& shown)
{
    const Project& project = *m_project.current();
    const ProcedureVersion& version = shown.inEffect();
    const sql::Procedure& definition = version.procedure;
    m_name->setText(shown.signature);
    m_facts->setFacts(
        {{"State", stateSentence(shown)},
         {"Arguments", argumentsOf(definition)},
         {"Returns", definition.returns},
         {"Language", QString(languageName(definition.language) + ' ' + definition.runtimeVersion).trimmed()},
         {"Handler", definition.handler},
         {"Imports", definition.imports.join(", ")},
         {"Granted to",
          version.grants.isEmpty() ? "No role; only the app can call it" : version.roles().join(", ")},
         {"Source", project.relative(project.app->script.placeOf(version)).text()}});
}

void ProcedurePane::takeTyping()
{
    const AppProcedure* shown = m_loading ? nullptr : procedure();
    if (!shown) {
        return;
    }
    // Highlighting also counts as a change of content, so the text itself decides.
    const QString text = m_editor->code();
    if (text != startingBody(shown->inEffect())) {
        m_drafts.insert(m_signature, text);
    } else if (shown->inEffect().procedure.language == u"SQL" && shown->inEffect().procedure.body) {
        m_drafts.remove(m_signature);
    } else if (m_drafts.contains(m_signature)) {
        m_drafts.insert(m_signature, text);
    }
    m_checkSoon->start();
    updateButtons();
}

void ProcedurePane::checkDraft()
{
    const bool drafted = m_drafts.contains(m_signature);
    const Status status = drafted ? checkBody(m_drafts.value(m_signature)) : Status();
    m_editor->markErrorLine(status ? 0 : status.error().place.line);
    setTone(m_hint, status ? Tone::Neutral : Tone::Danger);
    if (!status) {
        const Error& error = status.error();
        m_hint->setText(
            QString("Line %1: %2 %3").arg(QString::number(error.place.line), error.message, error.hint));
    } else if (drafted) {
        m_hint->setText("Not saved yet. Saving changes the setup script, not the account.");
    } else {
        const AppProcedure* shown = procedure();
        const bool isDefault =
            shown && shown->inEffect().origin == Origin::Sdk && m_body->message().isEmpty();
        m_hint->setText(isDefault ? "Edit this body to override the default." : "");
    }
}

void ProcedurePane::updateButtons()
{
    const AppProcedure* shown = procedure();
    const bool drafted = m_drafts.contains(m_signature);
    const bool own = shown->inEffect().origin == Origin::Project;
    m_reset->setVisible(own && shown->overridden());
    m_discard->setVisible(drafted);
    m_save->setVisible(m_body->message().isEmpty());
    m_save->setEnabled(drafted);
    m_save->setText(own ? " Save" : " Save override");
    m_save->setShortcut(QKeySequence::Save); // setText clears it
}

void ProcedurePane::save()
{
    const QString signature = m_signature;
    const QString body = m_drafts.value(signature);
    checkDraft();
    m_project.edit(
        "Edit " + signature,
        [signature, body](const Project& project) -> Result<FileEdits> {
            TRY_LET(app, project.requireApp());
            return overrideWithSql(*app, signature, body);
        },
        [this, signature, body](const Status& status) {
            // Whatever was typed during the save stays a draft.
            if (status && m_drafts.value(signature) == body) {
                m_drafts.remove(signature);
            }
            finishEdit(signature, status, "Saved in the setup script. Push it from the Changes page.");
        });
}

void ProcedurePane::resetToDefault()
{
    const QString signature = m_signature;
    m_project.edit(
        "Reset " + signature,
        [signature](const Project& project) -> Result<FileEdits> {
            TRY_LET(app, project.requireApp());
            return resetOverride(*app, signature);
        },
        [this, signature](const Status& status) {
            finishEdit(signature, status, "The default is in effect again.");
        });
}

void ProcedurePane::finishEdit(const QString& signature, const Status& status, const QString& success)
{
    load();
    if (!status) {
        Error error = status.error();
        error.place = m_project.current()->relative(error.place);
        m_banner->tell(error);
    } else if (signature == m_signature) {
        m_banner->tell(Tone::Success, success);
    }
}

} // namespace snowdesk::ui
