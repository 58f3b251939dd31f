#include "core/warehouse/generation/WantedProcedures.h"

#include "core/base/Files.h"
#include "core/warehouse/generation/GeneratedFiles.h"

#include <QRegularExpression>

#include <atomic>
#include <mutex>

namespace snowdesk {
namespace {

// Looks objects up in the order of their names, which is far quicker than searching for each.
class SettingsCursor {
public:
    explicit SettingsCursor(const ObjectMap& objects) : m_at(objects.begin()), m_end(objects.end()) {}

    const ObjectSettings& advanceTo(const QString& name)
    {
        static const ObjectSettings none;
        while (m_at != m_end && m_at.key() < name) {
            ++m_at;
        }
        return m_at != m_end && m_at.key() == name ? *m_at : none;
    }

private:
    ObjectMap::const_iterator m_at;
    ObjectMap::const_iterator m_end;
};

// A template's text with that of its partials, or why there is none.
QString sourcesOf(const ProjectFile& project, const QString& name)
{
    static const QRegularExpression partial(R"(\{\{\s*>([^}]*))");
    QString sources;
    QStringList names = {name};
    for (qsizetype next = 0; next < names.size(); ++next) {
        const Result<QString> text = templateText(project, names[next]);
        sources += (text ? *text : text.error().text()) + QChar::Null;
        for (const QRegularExpressionMatch& match : partial.globalMatch(text.value_or(QString()))) {
            names.append(match.captured(1).trimmed().toLower());
        }
        names.removeDuplicates();
    }
    return sources;
}

bool rendersAlike(const ProjectFile& one, const ProjectFile& other, const QString& templateName)
{
    const QString sources = sourcesOf(one, templateName);
    return sources == sourcesOf(other, templateName) &&
           (one.parameters == other.parameters || !sources.contains(u"parameters.")) &&
           (one.properties == other.properties ||
            !(sources.contains(u"properties.") || sources.contains(u"is.")));
}

ProcedureSummary summarize(const ProjectFile& project, const Environment& environment, const ObjectRow& row,
                           LoadTemplates& templates)
{
    const auto made = generateProcedure(project, environment, row, templates);
    if (!made) {
        return {row.procedure(environment), problemWith(row, made.error())};
    }
    const WrittenNames& names = made->names;
    const bool namesOthers = !names.databases.isEmpty() || !names.mentioned.isEmpty() || names.builtAtRunTime;
    return {.signature = row.procedure(environment),
            .outline = Outline::of(*made->definition.body),
            .purpose = made->purpose,
            .body = digestOfText(*made->definition.body),
            .file = generatedFilePath(*made),
            .fileText = digestOfText(generatedFileText(*made)),
            .names = namesOthers ? std::make_shared<const WrittenNames>(names) : nullptr};
}

} // namespace

TextDigest digestOfText(QStringView text)
{
    TextDigest digest;
    const QByteArray hex = sha256Hex(text.trimmed().toUtf8());
    std::copy_n(hex.begin(), digest.size(), digest.begin());
    return digest;
}

struct WantedProcedures::Pending {
    std::once_flag making;
    std::atomic_bool made = false;
    ProcedureSummary summary;
};

WantedProcedures::WantedProcedures(ProjectFile project, const Catalog& catalog, Environment environment,
                                   const WantedProcedures& earlier)
    : m_project(std::move(project)), m_catalogObjects(catalog.objects), m_environment(std::move(environment))
{
    const QList<Rule>& rules = m_project.rules;
    const int sameRules = int(std::ranges::mismatch(rules, earlier.m_project.rules).in1 - rules.begin());
    const bool sameCatalog = m_catalogObjects.isSharedWith(earlier.m_catalogObjects);
    if (sameCatalog && m_environment == earlier.m_environment && revise(earlier)) {
        return;
    }
    m_rows =
        sameCatalog ? relistObjects(m_project, earlier.m_rows, sameRules) : listObjects(m_project, catalog);
    shareSummaries(earlier, sameCatalog && rules == earlier.m_project.rules);
    for (const std::shared_ptr<Pending>& pending : std::as_const(m_pending)) {
        if (pending && !pending->made) {
            m_unmade.append(m_summaries.size());
        }
        m_summaries.append(pending ? &pending->summary : nullptr);
    }
}

// Takes over all but the rows of a few edited objects, if that is all that has changed.
bool WantedProcedures::revise(const WantedProcedures& earlier)
{
    const auto names = m_project.objectsEditedSince(earlier.m_project);
    m_rows = earlier.m_rows;
    const auto revised = names ? reviseRows(m_rows, m_project, *names) : std::nullopt;
    if (!revised) {
        return false;
    }
    std::tie(m_pending, m_summaries, m_unmade) =
        std::tie(earlier.m_pending, earlier.m_summaries, earlier.m_unmade);
    for (const qsizetype index : *revised) {
        const ObjectRow& row = m_rows.at(index);
        const auto inputsIn = [&](const WantedProcedures& version) {
            ObjectSettings settings = version.m_project.objects[row.fullName];
            settings.properties[warehouseProperty] = version.m_rows[index].assignment.value;
            return settings;
        };
        if (inputsIn(*this) != inputsIn(earlier)) {
            m_pending[index] = row.hasProcedure() ? std::make_shared<Pending>() : nullptr;
            m_summaries[index] = row.hasProcedure() ? &m_pending[index]->summary : nullptr;
            m_unmade.append(index);
        }
    }
    m_unmade.removeIf([this](qsizetype index) { return !m_pending.at(index) || m_pending.at(index)->made; });
    return true;
}

bool WantedProcedures::isOf(const ProjectFile& project, const Catalog& catalog,
                            const Environment& environment) const
{
    return m_catalogObjects.isSharedWith(catalog.objects) && m_environment == environment &&
           m_project.objects.isSharedWith(project.objects) && m_project == project;
}

// Compares all that generateProcedure reads.
void WantedProcedures::shareSummaries(const WantedProcedures& earlier, bool sameRulesAndCatalog)
{
    const ProjectFile& before = earlier.m_project;
    const bool sameNames = m_environment.databases == earlier.m_environment.databases &&
                           m_environment.warehouses == earlier.m_environment.warehouses;
    QHash<QString, bool> alike = {{QString(), true}}; // by template; a wrapper has none
    const auto sameTemplate = [&](const QString& name) {
        return alike.contains(name) ? alike.value(name)
                                    : *alike.insert(name, rendersAlike(before, m_project, name));
    };
    SettingsCursor settingsNow(m_project.objects);
    SettingsCursor settingsBefore(before.objects);
    const auto comesOutTheSame = [&](const ObjectRow& row, const ObjectRow& was) {
        const ObjectSettings& own = settingsNow.advanceTo(row.fullName);
        const ObjectSettings& ownBefore = settingsBefore.advanceTo(row.fullName);
        const auto sameValue = [&](const PropertyDefinition& property) {
            return assignmentOf(m_project.rules, own.properties, *row.object, property).value ==
                   assignmentOf(before.rules, ownBefore.properties, *was.object, property).value;
        };
        const bool untouched = sameRulesAndCatalog && own.properties == ownBefore.properties;
        return row.assignment.value == was.assignment.value && own.load == ownBefore.load &&
               row.nameClashes == was.nameClashes && sameTemplate(row.loadTemplate) &&
               (row.object == was.object || (row.object->declaration == was.object->declaration &&
                                             row.object->virtualColumns == was.object->virtualColumns)) &&
               (untouched || std::ranges::all_of(std::as_const(m_project.properties), sameValue));
    };
    m_pending.reserve(m_rows.size());
    qsizetype old = 0;
    for (const ObjectRow& row : std::as_const(m_rows)) {
        if (!row.hasProcedure()) {
            m_pending.append(nullptr);
            continue;
        }
        while (old < earlier.m_rows.size() &&
               (!earlier.m_pending[old] || earlier.m_rows[old].fullName < row.fullName)) {
            ++old;
        }
        const bool same = sameNames && old < earlier.m_rows.size() &&
                          earlier.m_rows[old].fullName == row.fullName &&
                          comesOutTheSame(row, earlier.m_rows[old]);
        m_pending.append(same ? earlier.m_pending[old] : std::make_shared<Pending>());
    }
}

Result<ProcedureSummaries> WantedProcedures::summaries(const std::stop_token& stop) const
{
    TRY(inBatches(m_unmade.size(), stop, [&](qsizetype first, qsizetype count) {
        LoadTemplates templates(m_project);
        for (const qsizetype row : m_unmade.sliced(first, count)) {
            Pending& pending = *m_pending[row];
            std::call_once(pending.making, [&] {
                pending.summary = summarize(m_project, m_environment, m_rows[row], templates);
                pending.made = true;
            });
        }
        return true;
    }));
    return m_summaries;
}

} // namespace snowdesk
