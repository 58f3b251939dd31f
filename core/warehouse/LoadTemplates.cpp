#include "core/warehouse/LoadTemplates.h"

#include "core/base/Files.h"

#include <QRegularExpression>

#include <kainjow/mustache.hpp>

#include <map>

namespace snowdesk {
namespace {

namespace mustache = kainjow::mustache;

const QMap<QString, QString> templateFiles = {{"hub", "hub"}, {"link", "hub"}, {"satellite", "satellite"}};

// Mustache prints nothing for a name it does not know, which would make wrong SQL in silence.
class StrictContext : public mustache::context<std::string> {
public:
    using context::context;

    const mustache::data* get(const std::string& name) const override
    {
        const mustache::data* value = context::get(name);
        if (!value && m_unknown.empty()) {
            m_unknown = name;
        }
        return value;
    }

    QString firstUnknown() const { return QString::fromStdString(m_unknown); }

private:
    mutable std::string m_unknown;
};

mustache::data columnData(const LoadDefinition& load, const QString& column, bool last)
{
    mustache::data data;
    data.set("name", column.toStdString());
    data.set("from", load.mapping.value(column, column).toStdString());
    data.set("comma", last ? "" : ", ");
    data.set("and", last ? "" : " AND ");
    return data;
}

mustache::data columnsData(const LoadDefinition& load, const QStringList& columns)
{
    mustache::data list(mustache::data::type::list);
    for (qsizetype index = 0; index < columns.size(); ++index) {
        list.push_back(columnData(load, columns[index], index == columns.size() - 1));
    }
    return list;
}

// A setting that the definition leaves out is left out here too, so that a template which needs it fails.
mustache::data loadData(const QString& target, const LoadDefinition& load)
{
    QStringList attributes = load.columns;
    attributes.removeIf(
        [&](const QString& column) { return column == load.loadTime || load.keys.contains(column); });

    mustache::data data;
    data.set("target", target.toStdString());
    data.set("source", load.source.toStdString());
    data.set("columnList", load.columns.join(", ").toStdString());
    data.set("columns", columnsData(load, load.columns));
    data.set("attributes", columnsData(load, attributes));
    if (!load.keys.isEmpty()) {
        data.set("keys", columnsData(load, load.keys));
    }
    if (!load.loadTime.isEmpty()) {
        data.set("loadTime", columnData(load, load.loadTime, true));
    }
    if (!load.hashDiff.isEmpty()) {
        data.set("hashDiff", columnData(load, load.hashDiff, true));
    }
    return data;
}

Status checkColumns(const LoadDefinition& load)
{
    if (load.columns.isEmpty()) {
        return fail("The load lists no columns.");
    }
    for (const QString& column :
         load.keys + load.mapping.keys() + QStringList{load.loadTime, load.hashDiff}) {
        if (!column.isEmpty() && !load.columns.contains(column)) {
            return fail("The load uses " + column + ", which is not among its columns.");
        }
    }
    return {};
}

mustache::mustache parseTemplate(const QString& file)
{
    // The template is indented, never its output: a quoted name may hold a line break.
    static const QRegularExpression commentLine(R"(^\{\{!.*\}\}\n)", QRegularExpression::MultilineOption);
    const QString text = QString::fromUtf8(resource("templates/" + file + ".sql")).remove(commentLine);
    mustache::mustache parsed(("    " + text.trimmed().replace('\n', "\n    ")).toStdString());
    parsed.set_custom_escape([](const std::string& alreadyQuoted) { return alreadyQuoted; });
    return parsed;
}

} // namespace

struct LoadTemplates::Parsed : std::map<QString, mustache::mustache> {};

LoadTemplates::LoadTemplates() : m_parsed(std::make_unique<Parsed>()) {}

LoadTemplates::~LoadTemplates() = default;

Result<QString> LoadTemplates::render(const QString& target, const LoadDefinition& load)
{
    const QString file = templateFiles.value(load.templateName.toLower());
    if (file.isEmpty()) {
        return fail("There is no template named " + load.templateName + '.',
                    "Choose one of: " + templateFiles.keys().join(", ") + '.');
    }
    TRY(checkColumns(load));
    if (!m_parsed->contains(file)) {
        m_parsed->emplace(file, parseTemplate(file));
    }
    const mustache::data data = loadData(target, load);
    StrictContext context(&data);
    const std::string statements = m_parsed->at(file).render(context);
    if (const QString unknown = context.firstUnknown(); !unknown.isEmpty()) {
        return fail(QString("The %1 template needs \"%2\", which the load does not set.")
                        .arg(load.templateName, unknown.section('.', 0, 0)));
    }
    return QString::fromStdString(statements);
}

} // namespace snowdesk
