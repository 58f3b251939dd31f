#include "core/warehouse/generation/TemplateNames.h"

#include "core/sql/Literals.h"

#include <QRegularExpression>

namespace snowdesk {
namespace {

using Subject = const TemplateSubject&;
using Position = const ColumnPosition&;
using Value = TemplateName::Value;
using Condition = TemplateName::Condition;
using Columns = TemplateName::Columns;

template <typename Read>
Value ofLoad(const Read& read)
{
    return [read](Subject subject, Position) { return read(subject); };
}

sql::ObjectName targetOf(Subject subject)
{
    return subject.environment.object(subject.table.name);
}

sql::ObjectName sourceOf(Subject subject)
{
    return subject.environment.object(sql::ObjectName::parse(subject.load.source).value());
}

QStringList columnsBesides(Subject subject, const QString& alsoLeftOut)
{
    QStringList columns = subject.columns;
    columns.removeIf(
        [&](const QString& column) { return column == alsoLeftOut || subject.keys.contains(column); });
    return columns;
}

QList<TemplateName> loadNames()
{
    return {
        {"target", "The table to fill, fully qualified", ofLoad([](Subject s) { return targetOf(s).sql(); })},
        {"source", "The table to read, fully qualified", ofLoad([](Subject s) { return sourceOf(s).sql(); })},
        {"targetText", "The target's full name as a string",
         ofLoad([](Subject s) { return sql::quoteString(targetOf(s).sql()); })},
        {"sourceText", "The source's full name as a string",
         ofLoad([](Subject s) { return sql::quoteString(sourceOf(s).sql()); })},
        {"database", "The target's database",
         ofLoad([](Subject s) { return sql::quoteName(targetOf(s).database); })},
        {"schema", "The target's schema, with its database",
         ofLoad([](Subject s) { return targetOf(s).schemaSql(); })},
        {"sourceSchema", "The source's schema, with its database",
         ofLoad([](Subject s) { return sourceOf(s).schemaSql(); })},
        {"columnList", "All loaded columns, with commas",
         ofLoad([](Subject s) { return s.columns.join(", "); })},
        {"columns", "Each loaded column", Columns([](Subject s) { return s.columns; })},
        {"keys", "Each key column; an error if there is none",
         Columns([](Subject s) { return s.keys.isEmpty() ? std::nullopt : std::optional(s.keys); })},
        {"nonKeys", "Each column but the keys", Columns([](Subject s) { return columnsBesides(s, {}); })},
        {"attributes", "Each column but the keys and the load time",
         Columns([](Subject s) { return columnsBesides(s, s.load.loadTime); })},
        {"hasKeys", "If there are keys", Condition([](Subject s, Position) { return !s.keys.isEmpty(); })},
        {"hasNonKeys", "If any column is no key",
         Condition([](Subject s, Position) { return s.keys.size() < s.columns.size(); })},
    };
}

QList<TemplateName> columnNames()
{
    const auto separator = [](const QString& text) {
        return Value([text](Subject, Position column) { return column.last ? QString() : text; });
    };
    QList<TemplateName> names = {
        {"name", "The column in the target", Value([](Subject, Position column) { return column.name; })},
        {"from", "The column in the source",
         Value([](Subject s, Position column) { return s.load.mapping.value(column.name, column.name); })},
        {"comma", "A comma, except after the last column", separator(", ")},
        {"and", "AND, except after the last column", separator(" AND ")},
        {"or", "OR, except after the last column", separator(" OR ")},
        {"first", "If it is the first column",
         Condition([](Subject, Position column) { return column.first; })},
        {"last", "If it is the last column", Condition([](Subject, Position column) { return column.last; })},
    };
    for (TemplateName& name : names) {
        name.ofColumn = true;
    }
    return names;
}

QList<TemplateName> roleNames(const QString& role, const QString& words, QString LoadDefinition::* setting)
{
    const auto column = [setting](bool inSource) {
        return ofLoad([=](Subject s) {
            const QString& name = s.load.*setting;
            return name.isEmpty() ? std::nullopt
                                  : std::optional(inSource ? s.load.mapping.value(name, name) : name);
        });
    };
    return {{role, "The " + words + " column, if there is one", Columns([setting](Subject s) {
                 return QStringList((s.load.*setting).isEmpty() ? 0 : 1, s.load.*setting);
             })},
            {role + ".name", "The " + words + " in the target", column(false)},
            {role + ".from", "The " + words + " in the source", column(true)}};
}

QString propertySql(Subject subject, const PropertyDefinition& property)
{
    const QString value = assignmentOf(subject.project, subject.table, property).value;
    if (property.type == PropertyType::Flag) {
        return value == u"true" ? "TRUE" : "FALSE";
    }
    if (value.isEmpty()) {
        return "NULL";
    }
    return property.type == PropertyType::Warehouse ? subject.environment.warehouse(value)
                                                    : sql::quoteString(value);
}

QList<TemplateName> propertyNames(const PropertyDefinition& property)
{
    const auto valueOf = [property](Subject s) { return assignmentOf(s.project, s.table, property).value; };
    const bool flag = property.type == PropertyType::Flag;
    QList<TemplateName> names = {{"properties." + property.name, "The table's " + property.name,
                                  ofLoad([property](Subject s) { return propertySql(s, property); })},
                                 {"is." + property.name, flag ? "If the flag is on" : "If it has a value",
                                  Condition([=](Subject s, Position) {
                                      return flag ? valueOf(s) == u"true" : !valueOf(s).isEmpty();
                                  })}};
    for (const QString& choice : property.choices) {
        names.append({"is." + property.name + '.' + choice, "If it is " + choice,
                      Condition([=](Subject s, Position) { return valueOf(s) == choice; })});
    }
    return names;
}

// A number keeps no quotes, so that it can follow LIMIT. 007 is text.
QString parameterSql(const QString& value)
{
    static const QRegularExpression number(
        QRegularExpression::anchoredPattern(R"(-?(0|[1-9][0-9]*)(\.[0-9]+)?)"));
    if (!number.match(value).hasMatch()) {
        return sql::quoteString(value);
    }
    return value.startsWith('-') ? '(' + value + ')' : value; // after a minus it would start a comment
}

} // namespace

QList<TemplateName> templateNames(const ProjectFile& project)
{
    QList<TemplateName> names = loadNames() + roleNames("loadTime", "load time", &LoadDefinition::loadTime) +
                                roleNames("hashDiff", "hash diff", &LoadDefinition::hashDiff) + columnNames();
    for (const PropertyDefinition& property : project.allProperties()) {
        names += propertyNames(property);
    }
    for (const auto& [name, value] : project.parameters.asKeyValueRange()) {
        const QString literal = parameterSql(value);
        names.append({"parameters." + name, literal, ofLoad([literal](Subject) { return literal; })});
    }
    return names;
}

} // namespace snowdesk
