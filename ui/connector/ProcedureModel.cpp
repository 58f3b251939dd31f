#include "ui/connector/ProcedureModel.h"

#include "ui/widgets/Cell.h"

#include <QFileInfo>

#include <algorithm>

namespace snowdesk::ui {
namespace {

// A child's internal id is its group's row plus one; a group's is zero.
constexpr quintptr groupId = 0;

QString groupTitle(const ProcedureVersion& first)
{
    return first.origin == Author::Project ? first.span.file : componentTitle(first.span.file);
}

QString roleWords(const NativeApp& app, const QString& signature)
{
    const QString role = app.script.usesSdk() ? app.script.catalog->roleOf(signature) : QString();
    if (role == u"hook") {
        return app.deadHooks.value(signature).certain ? "Hook, never called" : "Hook";
    }
    return role == u"entry point" ? "Entry point" : QString();
}

QString detailLine(const NativeApp& app, const AppProcedure& procedure)
{
    const ProcedureVersion& version = procedure.inEffect();
    const QString file = version.span.file.section('/', -1);
    QStringList parts = {roleWords(app, procedure.signature), languageName(version.procedure.language),
                         version.procedure.handler.section('.', -2), version.roles().join(", "),
                         Place{file, version.line}.text()};
    parts.removeAll(QString());
    return parts.join("  ·  ");
}

bool mentions(const NativeApp& app, const AppProcedure& procedure, const QStringList& words)
{
    const ProcedureVersion& version = procedure.inEffect();
    QStringList parts = {procedure.signature, detailLine(app, procedure), version.procedure.handler,
                         version.span.file};
    for (const Flow& flow : app.flows) {
        for (const SdkSlot& slot : flow.builder->slotList) {
            if (slot.hook == procedure.signature || flow.builder->signature == procedure.signature) {
                parts.append(slot.title());
            }
        }
    }
    const QString text = parts.join(' ');
    return std::ranges::all_of(words,
                               [&](const QString& word) { return text.contains(word, Qt::CaseInsensitive); });
}

QList<ProcedureModel::Group> groupsOf(const Project& project, const QString& search, const QString& state)
{
    QList<ProcedureModel::Group> groups;
    if (!project.app) {
        return groups;
    }
    const QStringList words = search.split(' ', Qt::SkipEmptyParts);
    QHash<QString, qsizetype> groupByFile;
    for (const AppProcedure& procedure : project.app->script.procedures) {
        if ((state.isEmpty() || procedure.stateName() == state) &&
            (words.isEmpty() || mentions(*project.app, procedure, words))) {
            const ProcedureVersion& first = procedure.byDefault();
            if (!groupByFile.contains(first.span.file)) {
                groupByFile.insert(first.span.file, groups.size());
                groups.append({groupTitle(first)});
            }
            groups[groupByFile.value(first.span.file)].procedures.append(&procedure);
        }
    }
    return groups;
}

Tone stateTone(const AppProcedure& procedure)
{
    if (procedure.inEffect().origin != Author::Project) {
        return Tone::Neutral;
    }
    return procedure.overridden() ? Tone::Accent : Tone::Success;
}

} // namespace

QString componentTitle(const QString& file)
{
    QString words = QFileInfo(file).completeBaseName().replace('_', ' ');
    return words.replace(0, 1, words.left(1).toUpper());
}

QString languageName(const QString& language)
{
    return language == u"SQL" ? language
                              : language.left(1) + language.mid(1).toLower().replace("script", "Script");
}

void ProcedureModel::list(const std::shared_ptr<const Project>& project, const QString& search,
                          const QString& state)
{
    m_job.start(
        [project, search, state](const std::stop_token&) { return groupsOf(*project, search, state); },
        [this, project](QList<Group> groups) {
            beginResetModel();
            m_groups = std::move(groups);
            m_project = project;
            endResetModel();
        });
}

const AppProcedure* ProcedureModel::procedureAt(const QModelIndex& index) const
{
    const bool isChild = index.isValid() && index.internalId() != groupId;
    return isChild ? m_groups[qsizetype(index.internalId()) - 1].procedures[index.row()] : nullptr;
}

QModelIndex ProcedureModel::indexOf(const QString& signature) const
{
    for (int group = 0; group < m_groups.size(); ++group) {
        const auto& procedures = m_groups[group].procedures;
        if (const auto found = std::ranges::find(procedures, signature, &AppProcedure::signature);
            found != procedures.end()) {
            return index(int(found - procedures.begin()), 0, index(group, 0));
        }
    }
    return {};
}

QModelIndex ProcedureModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, quintptr(parent.row()) + 1)
                                         : QModelIndex();
}

QModelIndex ProcedureModel::parent(const QModelIndex& child) const
{
    return procedureAt(child) ? createIndex(int(child.internalId()) - 1, 0, groupId) : QModelIndex();
}

int ProcedureModel::rowCount(const QModelIndex& parent) const
{
    if (!parent.isValid()) {
        return int(m_groups.size());
    }
    return procedureAt(parent) ? 0 : int(m_groups[parent.row()].procedures.size());
}

QVariant ProcedureModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const AppProcedure* procedure = procedureAt(index);
    if (!procedure) {
        return Cell{.text = m_groups[index.row()].title, .tone = Tone::Neutral, .type = Type::Strong}.data(
            role);
    }
    const bool dead = m_project->app->deadHooks.value(procedure->signature).certain;
    return Cell{.text = procedure->signature,
                .tone = dead ? std::optional(Tone::Neutral) : std::nullopt,
                .pill = procedure->stateName(),
                .pillTone = stateTone(*procedure),
                .detail = detailLine(*m_project->app, *procedure)}
        .data(role);
}

Qt::ItemFlags ProcedureModel::flags(const QModelIndex& index) const
{
    return procedureAt(index) ? QAbstractItemModel::flags(index) | Qt::ItemNeverHasChildren
                              : QAbstractItemModel::flags(index) & ~Qt::ItemIsSelectable;
}

} // namespace snowdesk::ui
