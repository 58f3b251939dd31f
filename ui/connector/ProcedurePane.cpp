#include "ui/connector/ProcedurePane.h"

#include "core/connector/Override.h"
#include "ui/connector/EditForms.h"
#include "ui/connector/FindingsView.h"
#include "ui/connector/FlowView.h"
#include "ui/connector/ProcedureModel.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/DiffView.h"
#include "ui/widgets/FactList.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/SqlEditor.h"
#include "ui/widgets/StateView.h"

#include <QScrollArea>
#include <QTabWidget>
#include <QTimer>

namespace snowdesk::ui {
namespace {

enum Tab { FlowTab, BodyTab, DiffTab };

QString argumentsOf(const sql::Procedure& procedure)
{
    QStringList parts;
    for (const sql::Argument& argument : procedure.arguments) {
        parts.append(argument.declared() +
                     (argument.defaultValue.isEmpty() ? "" : " = " + argument.defaultValue));
    }
    return parts.isEmpty() ? "None" : parts.join(", ");
}

QString stateSentence(const SdkCatalog& catalog, const AppProcedure& procedure)
{
    const QString role = catalog.roleOf(procedure.signature);
    const QString kind = role == u"hook" || role == u"entry point" ? role : "procedure";
    if (procedure.inEffect().origin != Author::Project) {
        return "The SDK's default " + kind;
    }
    if (!procedure.overridden()) {
        return "The project's own " + kind;
    }
    return procedure.byDefault().origin == Author::Project ? "Overrides an earlier definition"
                                                           : "Overrides the SDK's " + kind;
}

} // namespace

ProcedurePane::ProcedurePane(ProjectDocument& project)
    : m_project(project), m_name(new ElidedLabel(Type::Heading)), m_facts(new FactList("procedureFacts")),
      m_banner(new Banner("procedureBanner")), m_finding(new Banner("procedureFinding")),
      m_editor(new SqlEditor("bodyEditor", "Procedure body")), m_body(new StateView("bodyState", m_editor)),
      m_flow(new FlowView), m_diff(new DiffView("defaultDiff")),
      m_tabs(named(new QTabWidget, "procedureTabs")),
      m_hint(named(new ElidedLabel(Type::Body, Tone::Neutral), "bodyHint")),
      m_handler(button("editHandler", "Handler…")), m_slots(button("editSlots", "Slots…")),
      m_java(button("editHandlerSource", "Edit Java…")),
      m_reset(button("resetOverride", "Reset to default", "arrow-counterclockwise")),
      m_discard(button("discardDraft", "Discard")), m_save(primaryButton("saveOverride", "Save", "check2")),
      m_checkSoon(new QTimer(this))
{
    m_editor->setReadOnly(false);
    m_checkSoon->setSingleShot(true);
    m_checkSoon->setInterval(200);
    m_slots->setToolTip("Run Java of your own as a validator or a callback");
    m_handler->setToolTip("Have a Java method run the whole procedure");
    m_tabs->setMinimumHeight(4 * rowHeight()); // so that banners do not make the window taller
    m_tabs->addTab(m_flow, "Flow");
    // Under banners there may be less room than the body's least.
    m_tabs->addTab(panel(column({Space{2}, {scrolling(m_body), 1}, m_hint})), "SQL body");
    m_tabs->addTab(panel(column({Space{2}, {m_diff, 1}})), "Against the default");
    setLayout(padded(column({m_name,
                             m_facts,
                             m_banner,
                             m_finding,
                             {m_tabs, 1},
                             row({m_slots, m_handler, m_java, m_reset, Stretch(), m_discard, m_save})})));

    connect(m_tabs, &QTabWidget::currentChanged, this, &ProcedurePane::updateButtons);
    connect(m_flow, &FlowView::hookChosen, this, &ProcedurePane::procedureWanted);
    connect(m_flow, &FlowView::sourceChosen, this, &ProcedurePane::sourceWanted);
    connect(m_java, &QPushButton::clicked, this, [this] {
        emit sourceWanted({app().java.classOf(procedure()->inEffect().procedure.handler)->file.path});
    });
    connect(m_handler, &QPushButton::clicked, this, [this] { askForHandler(this, m_project, m_signature); });
    connect(m_slots, &QPushButton::clicked, this, [this] { askForSlots(this, m_project, m_signature); });
    connect(&m_drafts, &BodyDrafts::restored, this, &ProcedurePane::load);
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
    if (std::exchange(m_signature, signature) != signature && procedure()) {
        load();
        m_tabs->setCurrentIndex(m_tabs->isTabVisible(FlowTab) && !m_drafts.contains(signature) ? FlowTab
                                                                                               : BodyTab);
    }
}

const AppProcedure* ProcedurePane::procedure() const
{
    const auto& project = m_project.current();
    return project && project->app ? project->app->script.exactly(m_signature) : nullptr;
}

void ProcedurePane::load()
{
    const AppProcedure* shown = procedure();
    setVisible(shown != nullptr);
    if (!shown) {
        return;
    }
    m_drafts.reclaim(m_signature);
    if (m_drafts.isOvertaken(m_signature)) {
        m_banner->tell(Tone::Warning,
                       "The body has changed since you typed this text. Saving replaces those changes.");
    } else {
        m_banner->hide();
    }
    showFacts(*shown);
    showBody(*shown);
    showTabs(*shown);
    showFindings();
    checkDraft();
    updateButtons();
}

void ProcedurePane::showBody(const AppProcedure& shown)
{
    const ProcedureVersion& version = shown.inEffect();
    m_loading = true;
    QStringList arguments;
    for (const sql::Argument& argument : version.procedure.arguments) {
        arguments.append(argument.name);
    }
    m_editor->setCompletions(arguments);
    m_editor->setCode(m_drafts.value(m_signature, startingBody(version)));
    m_loading = false;

    const bool isSql = version.procedure.language == u"SQL";
    const SdkSlot* slot = app().script.catalog->slotOf(m_signature);
    const DeadHook dead = app().deadHooks.value(m_signature);
    const bool pointless =
        version.origin != Author::Project && slot && (dead.certain || !slot->caveat.isEmpty());
    if (m_drafts.contains(m_signature) || (isSql && version.procedure.body && !pointless)) {
        m_body->showContent();
    } else if (pointless) {
        m_body->showEmpty("info-circle", "An override here would not run",
                          dead.certain ? dead.reason
                                       : slot->caveat + " Fill the slot " + slot->method + " instead.",
                          editingWhatReplacesHook());
    } else {
        const auto startWriting = [this] {
            m_drafts.insert(m_signature, m_editor->code());
            load();
            m_editor->setFocus();
        };
        m_body->showEmpty("code-slash",
                          isSql ? "The SDK's default"
                                : "Written in " + languageName(version.procedure.language),
                          isSql ? "Its body shows here once Gradle has unpacked the SDK's files."
                                : "Its handler does the work. A SQL body would replace that handler.",
                          {"Override with SQL", startWriting});
    }
    m_handler->setVisible(!pointless);
    m_java->setVisible(!app().flowOf(m_signature) && app().java.classOf(version.procedure.handler));
}

Remedy ProcedurePane::editingWhatReplacesHook()
{
    for (const Flow& flow : app().flows) {
        for (const FlowStep& step : flow.steps) {
            if (step.slot->hook == m_signature && step.filling == Filling::Java) {
                return {"Edit the Java that runs…", [this, place = step.place] { emit sourceWanted(place); }};
            }
        }
    }
    return {};
}

void ProcedurePane::showTabs(const AppProcedure& shown)
{
    const Flow* flow = app().flowOf(m_signature);
    const bool differs = &shown.byDefault() != &shown.inEffect();
    m_tabs->setTabVisible(FlowTab, flow != nullptr);
    m_tabs->setTabVisible(DiffTab, differs);
    m_slots->setVisible(flow != nullptr);
    m_flow->setSteps(flow ? flow->steps : QList<FlowStep>());
    if (differs) {
        m_diff->compare(shown.byDefault().procedure.sql(), shown.inEffect().procedure.sql());
    }
}

void ProcedurePane::showFindings()
{
    const auto& current = m_project.current();
    const auto worst = std::ranges::find(current->app->findings, m_signature, &AppFinding::object);
    if (worst == current->app->findings.end()) {
        return m_finding->hide();
    }
    const auto fix = [this, make = fixing(current->app, worst->fix), title = worst->fix.title] {
        edit(title, make, "Fixed.");
    };
    // The facts above name its file, and the Problems tab has it in full.
    m_finding->tell(Diagnostics{{worst->code, worst->severity, withShortNames(worst->message),
                                 withShortNames(worst->hint)}},
                    worst->fix.make ? Remedy{worst->fix.title, fix} : Remedy());
}

void ProcedurePane::showFacts(const AppProcedure& shown)
{
    const Project& project = *m_project.current();
    const ProcedureVersion& version = shown.inEffect();
    const sql::Procedure& definition = version.procedure;
    m_name->setText(shown.signature);
    m_facts->setFacts(
        {{"State", stateSentence(*app().script.catalog, shown)},
         {"Arguments", argumentsOf(definition)},
         {"Language", QString(languageName(definition.language) + ' ' + definition.runtimeVersion).trimmed() +
                          ", returns " + definition.returns},
         {"Handler", definition.handler},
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
    const sql::Procedure& saved = shown->inEffect().procedure;
    const bool changed = text != startingBody(shown->inEffect());
    if (!changed && saved.language == u"SQL" && saved.body) {
        m_drafts.remove(m_signature);
    } else if (changed || m_drafts.contains(m_signature)) {
        m_drafts.insert(m_signature, text);
    }
    m_checkSoon->start();
    updateButtons();
}

void ProcedurePane::checkDraft()
{
    if (!m_drafts.contains(m_signature) || !procedure()) {
        m_check.cancel();
        return showCheck({});
    }
    m_check.start(
        [app = m_project.current()->app, signature = m_signature, body = m_drafts.value(m_signature)](
            const std::stop_token&) { return checkBody(*app, signature, body); },
        [this](const Diagnostics& findings) { showCheck(findings); });
}

void ProcedurePane::showCheck(const Diagnostics& findings)
{
    const auto worst = std::ranges::max_element(findings, {}, &Diagnostic::severity);
    m_editor->markErrorLine(findings.isEmpty() ? 0 : worst->place.line);
    if (!findings.isEmpty()) {
        setTone(m_hint, worst->severity == Severity::Error ? Tone::Danger : Tone::Warning);
        m_hint->setText(
            QString("Line %1: %2 %3").arg(QString::number(worst->place.line), worst->message, worst->hint));
        return;
    }
    const AppProcedure* shown = procedure();
    const bool isDefault = shown && shown->inEffect().origin == Author::Sdk && m_body->message().isEmpty();
    const QString idle = isDefault ? "Edit this body to override the default." : "";
    setTone(m_hint, Tone::Neutral);
    m_hint->setText(m_drafts.contains(m_signature)
                        ? "Not saved yet. Saving changes the setup script, not the account."
                        : idle);
}

void ProcedurePane::updateButtons()
{
    const AppProcedure* shown = procedure();
    if (!shown) {
        return;
    }
    const bool drafted = m_drafts.contains(m_signature);
    const bool own = shown->inEffect().origin == Author::Project;
    const bool editing = m_tabs->currentIndex() == BodyTab && m_body->message().isEmpty();
    m_reset->setVisible(own && !drafted &&
                        (shown->overridden() || app().script.catalog->slotOf(m_signature)));
    m_hint->setVisible(editing);
    m_discard->setVisible(editing && drafted);
    m_save->setVisible(editing);
    m_save->setEnabled(drafted);
    m_save->setText(own ? "Save" : "Save override");
    m_save->setShortcut(QKeySequence::Save); // setText clears it
}

void ProcedurePane::save()
{
    checkDraft();
    edit(
        "Edit " + m_signature,
        [signature = m_signature, body = m_drafts.value(m_signature)](const NativeApp& app) {
            return overrideWithSql(app, signature, body);
        },
        "Saved in the setup script. Push it from the Changes page.", m_drafts.value(m_signature));
}

void ProcedurePane::resetToDefault()
{
    edit(
        "Reset " + m_signature,
        [signature = m_signature](const NativeApp& app) { return resetOverride(app, signature); },
        "The default is in effect again.");
}

void ProcedurePane::edit(const QString& title, const AppEdit& make, const QString& success,
                         const std::optional<QString>& savedDraft)
{
    editApp(m_project, this, title, make,
            [this, signature = m_signature, savedDraft, success](const Status& status) {
                if (status && savedDraft) {
                    // Whatever was typed during a save is a draft of what was saved.
                    const QString typed = m_drafts.value(signature, *savedDraft);
                    m_drafts.remove(signature);
                    if (typed != savedDraft) {
                        m_drafts.insert(signature, typed);
                    }
                }
                load();
                if (!status) {
                    m_banner->tell(status.error());
                } else if (signature == m_signature) {
                    m_banner->tell(Tone::Success, success);
                }
            });
}

} // namespace snowdesk::ui
