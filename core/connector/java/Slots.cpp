#include "core/connector/java/Slots.h"

#include "core/base/Seal.h"
#include "core/connector/Override.h"
#include "core/connector/java/JavaTemplates.h"
#include "core/connector/script/ScriptEdits.h"

#include <QFileInfo>

namespace snowdesk {
namespace {

const QString generatedPackage = QStringLiteral("overrides");

// Below the package that all of the project's own classes share.
QString packageToGenerateIn(const JavaProject& java)
{
    std::optional<QStringList> shared;
    for (const JavaClass& each : java.classes) {
        const QStringList package = each.package().split('.', Qt::SkipEmptyParts);
        if (!package.isEmpty() && package.last() != generatedPackage) {
            shared = shared ? shared->first(std::ranges::mismatch(*shared, package).in1 - shared->begin())
                            : package;
        }
    }
    return (shared.value_or(QStringList{"connector"}) << generatedPackage).join('.');
}

// An entry point's Java: the project's handler if it has one, or else where a generated one goes.
class EntryJava {
public:
    EntryJava(const NativeApp& app, const Flow& flow)
        : m_app(app), m_flow(flow), m_procedure(*app.script.exactly(flow.builder->signature)),
          m_templates{*app.script.catalog, *flow.builder, packageToGenerateIn(app.java)}
    {
        const ProcedureVersion& version = m_procedure.inEffect();
        m_customised = version.origin == Author::Project &&
                       version.procedure.handler != m_procedure.byDefault().procedure.handler;
        m_handler =
            m_customised
                ? version.procedure.handler
                : QStringList{m_templates.package, m_templates.entryClass(), flow.builder->method}.join('.');
        m_owner = app.java.classOf(m_handler);
        m_call = BuilderCall::read(app.java, m_handler, *flow.builder);
        m_home = m_call ? &m_call->maker : m_owner;
        m_templates.package = m_home ? m_home->package() : m_handler.section('.', 0, -3);
        m_folder = m_home ? QFileInfo(m_home->file.path).path()
                          : app.java.folder + '/' + QString(m_templates.package).replace('.', '/');
    }

    Q_DISABLE_COPY_MOVE(EntryJava)
    ~EntryJava() = default;

    // Whether the entry class is Snowdesk's to write: it has the generated name, and is absent or unchanged.
    bool isGenerated() const
    {
        return m_handler.endsWith('.' + m_templates.entryClass() + '.' + m_flow.builder->method) &&
               (m_owner ? isUntouched(m_owner->file) : m_templates.package.endsWith(generatedPackage));
    }

    bool isInEffect() const { return m_customised; }

    // Without an entry class, the slot classes that are left show what it had.
    QStringList filled() const
    {
        QStringList methods;
        for (const SdkSlot& slot : m_flow.builder->slotList) {
            if (m_call ? m_call->find(slot.method) != nullptr
                       : m_customised && isGenerated() && fileOf(m_templates.slotClass(slot))) {
                methods.append(slot.method);
            }
        }
        return methods;
    }

    Status write(ScriptEdits& edits, const QStringList& wanted) const
    {
        TRY(requireInsideProject());
        const QStringList before = filled();
        for (const SdkSlot& slot : m_flow.builder->slotList) {
            const bool had = before.contains(slot.method);
            const bool wants = wanted.contains(slot.method);
            if (had != wants && !isGenerated()) {
                TRY(wants ? addCall(edits, slot) : removeCall(edits, slot));
            }
            if (wants && (!had || isGenerated() || namesGeneratedClass(slot))) {
                writeClass(edits, m_templates.slotClass(slot), m_templates.slotSource(slot));
            } else if (had && !wants) {
                removeClass(edits, m_templates.slotClass(slot));
            }
        }
        if (isGenerated()) {
            writeClass(edits, m_templates.entryClass(), m_templates.entrySource(wanted));
        } else if (m_customised) {
            return {};
        }
        return putInEffect(edits, m_procedure, withHandler(m_app, m_procedure, {m_handler}));
    }

    void remove(SourceEdits& edits) const
    {
        if (isGenerated() && removeClass(edits, m_templates.entryClass())) {
            for (const SdkSlot& slot : m_flow.builder->slotList) {
                removeClass(edits, m_templates.slotClass(slot));
            }
        }
    }

private:
    static bool isUntouched(const SourceFile& file) { return checkSeal(file.text, "//") == Seal::Intact; }

    QString pathOf(const QString& className) const { return m_folder + '/' + className + ".java"; }

    const SourceFile* fileOf(const QString& className) const
    {
        const auto found = m_app.java.files.find(pathOf(className));
        return found == m_app.java.files.end() ? nullptr : &*found;
    }

    // A cloned project must not be able to have files written elsewhere through a link.
    Status requireInsideProject() const
    {
        QFileInfo existing(m_home ? m_home->file.path : m_folder);
        while (!existing.exists()) {
            existing = QFileInfo(existing.path());
        }
        return (existing.canonicalFilePath() + '/').startsWith(m_app.root + '/')
                   ? Status()
                   : fail("This leads outside the project.", "Keep the sources inside its folder.",
                          {existing.filePath()});
    }

    void writeClass(SourceEdits& edits, const QString& className, const QString& source) const
    {
        if (const SourceFile* file = fileOf(className); !file) {
            edits.create(pathOf(className), source);
        } else if (isUntouched(*file)) {
            edits.replace(*file, 0, file->text.size(), source);
        }
    }

    bool removeClass(SourceEdits& edits, const QString& className) const
    {
        const SourceFile* file = fileOf(className);
        const auto uses = [&](const SourceFile& other) {
            if (m_home && other.path == m_home->file.path) {
                return !isGenerated() && other.text.count(className) > 1; // one is the call that goes
            }
            return &other != file && other.text.contains(className);
        };
        const bool removable = file && isUntouched(*file) && std::ranges::none_of(m_app.java.files, uses);
        if (removable) {
            edits.remove(*file);
        }
        return removable;
    }

    bool namesGeneratedClass(const SdkSlot& slot) const
    {
        return m_call && m_call->find(slot.method)->argument == m_templates.slotObject(slot, m_call->session);
    }

    Status addCall(SourceEdits& edits, const SdkSlot& slot) const
    {
        if (m_procedure.inEffect().procedure.language == u"SQL") {
            return fail("The project gives this entry point a SQL body, which a builder would discard.",
                        "Reset it first.", m_app.script.placeOf(m_procedure.inEffect()));
        }
        if (!m_call || !m_call->unbroken || m_call->session.contains('(')) {
            return fail(QString("%1 does not make its builder in one plain chain that Snowdesk can add to.")
                            .arg(m_handler),
                        "Add this before .build(): " + lineToAdd(slot),
                        m_home ? Place{m_home->file.path, m_call ? m_call->line : 0}
                               : m_app.script.placeOf(m_procedure.inEffect()));
        }
        edits.insert(m_home->file, m_call->chainEnd,
                     m_call->separator + '.' + slot.method + '(' +
                         m_templates.slotObject(slot, m_call->session) + ')');
        return {};
    }

    Status removeCall(SourceEdits& edits, const SdkSlot& slot) const
    {
        const SlotCall& call = *m_call->find(slot.method);
        if (!m_call->unbroken || !namesGeneratedClass(slot)) {
            return fail("A person filled " + slot.method + ", so Snowdesk leaves it alone.",
                        "Remove the call here.", {m_home->file.path, call.line});
        }
        edits.replace(m_home->file, call.begin, call.end, {});
        return {};
    }

    const NativeApp& m_app;
    const Flow& m_flow;
    const AppProcedure& m_procedure;
    JavaTemplates m_templates;
    bool m_customised = false;
    QString m_handler;
    QString m_folder;
    const JavaClass* m_owner = nullptr;
    std::optional<BuilderCall> m_call;
    const JavaClass* m_home = nullptr; // where the builder is made; slot classes go beside it
};

// Takes withCallback, callback or CALLBACK.
Result<QStringList> slotMethods(const SdkBuilder& builder, const QStringList& names)
{
    QStringList known;
    for (const SdkSlot& slot : builder.slotList) {
        known.append(slot.method);
    }
    QStringList methods;
    for (const QString& name : names) {
        const auto found = std::ranges::find_if(known, [&](const QString& method) {
            return QStringList{name, "with" + name}.contains(method, Qt::CaseInsensitive);
        });
        if (found == known.end()) {
            return fail("The builder of " + builder.signature + " has no slot " + name + '.',
                        "It has " + known.join(", ") + '.');
        }
        methods.append(*found);
    }
    return methods;
}

// Filling a slot stops the call to its hook, which would silently switch off an override of that hook.
Status refuseToSilenceHooks(const NativeApp& app, const Flow& flow, const QStringList& fill)
{
    QList<Flow> flows = app.flows;
    for (FlowStep& step : flows[&flow - app.flows.constData()].steps) {
        const AppProcedure* hook = app.script.exactly(step.slot->hook);
        if (step.filling != Filling::Hook || !fill.contains(step.slot->method) ||
            hook->inEffect().origin != Author::Project) {
            continue;
        }
        step.unreached = step.slot->method;
        if (findDeadHooks(flows, app.script, app.java).contains(hook->signature)) {
            return fail(QString("Filling %1 would stop the call to the project's %2.")
                            .arg(step.slot->method, hook->signature),
                        "Reset that hook first.", app.script.placeOf(hook->inEffect()));
        }
    }
    return {};
}

} // namespace

Result<FileEdits> changeSlots(const NativeApp& app, const QString& signature, const QStringList& fill,
                              const QStringList& empty)
{
    TRY_LET(procedure, editableProcedure(app, signature));
    const Flow* flow = app.flowOf(procedure.signature);
    if (!flow) {
        return fail(procedure.signature + " has no builder.", "Give it a SQL body or a handler instead.");
    }
    TRY_LET(added, slotMethods(*flow->builder, fill));
    TRY_LET(removed, slotMethods(*flow->builder, empty));
    TRY(refuseToSilenceHooks(app, *flow, added));
    const EntryJava entry(app, *flow);
    // A generated entry class that nothing names any more has no say; one that a person changed does.
    QStringList wanted =
        (entry.isInEffect() || !entry.isGenerated() ? entry.filled() : QStringList()) + added;
    wanted.removeIf([&](const QString& method) { return removed.contains(method); });
    if (added.isEmpty() && !entry.isInEffect()) {
        return FileEdits();
    }
    if (wanted.isEmpty() && entry.isGenerated()) {
        return resetOverride(app, procedure.signature);
    }
    ScriptEdits edits(app.script);
    TRY(entry.write(edits, wanted));
    return edits.finish();
}

Result<FileEdits> regenerateConnector(const NativeApp& app)
{
    TRY(requireNoErrors(app.script.diagnostics));
    ScriptEdits edits(app.script);
    for (const Flow& flow : app.flows) {
        if (const EntryJava entry(app, flow); entry.isInEffect() && !entry.filled().isEmpty()) {
            TRY(entry.write(edits, entry.filled()));
        }
    }
    return edits.finish();
}

void removeGeneratedJava(SourceEdits& edits, const NativeApp& app, const QString& signature)
{
    if (const Flow* flow = app.flowOf(signature)) {
        EntryJava(app, *flow).remove(edits);
    }
}

} // namespace snowdesk
