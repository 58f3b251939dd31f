#include "app/sandbox/engine/Commands.h"
#include "app/sandbox/engine/Conversions.h"
#include "app/sandbox/engine/Expression.h"
#include "app/sandbox/engine/Sources.h"

namespace snowdesk::sandbox {
namespace {

struct Selected {
    QString name;
    Expression expression; // none for *
};

struct SortKey {
    Expression expression;
    bool descending = false;
};

Selected readSelected(Statement& statement)
{
    if (statement.accept('*')) {
        return {};
    }
    const qsizetype start = statement.peek().offset;
    Selected selected{{}, readExpression(statement)};
    const QStringView written = statement.since(start);
    Reader plain(written);
    const QStringList name = plain.name();
    selected.name = name.size() == 1 && plain.atEnd() ? name.first() : written.toString().toUpper();
    if (statement.accept("AS") || !(statement.atEnd() || statement.peek().is(',') ||
                                    statement.peek().is("FROM") || statement.peek().is("INTO"))) {
        selected.name = statement.identifier();
    }
    return selected;
}

QList<Selected> expandStars(const QList<Selected>& written, const Rows& source)
{
    QList<Selected> selection;
    for (const Selected& selected : written) {
        if (selected.expression) {
            selection.append(selected);
            continue;
        }
        for (qsizetype index = 0; index < source.fields.size(); ++index) {
            selection.append(
                {source.fields[index].name, [index](const Scope& scope) { return scope.row->at(index); }});
        }
    }
    return selection;
}

QList<SortKey> readOrder(Statement& statement, const QList<Selected>& selection)
{
    QList<SortKey> keys;
    do {
        Reader ahead = statement;
        const qsizetype position = ahead.peek().text.toInt() - 1;
        const auto alias = std::ranges::find(selection, ahead.name().value(0), &Selected::name);
        SortKey key{readExpression(statement)};
        if (position >= 0 && position < selection.size()) {
            key.expression = selection[position].expression;
        } else if (alias != selection.end() && ahead.consumed() == statement.consumed()) {
            key.expression = alias->expression;
        }
        key.descending = !statement.accept("ASC") && statement.accept("DESC");
        keys.append(key);
    } while (statement.accept(','));
    return keys;
}

void sortRows(const Context& context, Rows& source, const QList<SortKey>& keys)
{
    // NULL sorts above every value.
    std::ranges::sort(source.rows, [&](const Row& first, const Row& second) {
        for (const SortKey& key : keys) {
            const Value left = key.expression({context, &source, &first});
            const Value right = key.expression({context, &source, &second});
            const int order =
                left.text && right.text ? compare(left, right) : int(!left.text) - int(!right.text);
            if (order != 0) {
                return (order < 0) != key.descending;
            }
        }
        return false;
    });
}

Row nullRow(const Rows& source)
{
    Row row;
    for (const Field& field : source.fields) {
        row.append({{}, field.unstated.type});
    }
    return row;
}

Rows project(const Context& context, const Rows& source, const QList<Selected>& selection)
{
    // With no rows, one of NULLs still finds the names that do not exist.
    const QList<Row> rows = source.rows.isEmpty() ? QList<Row>{nullRow(source)} : source.rows;
    Rows result{.rows = QList<Row>(rows.size())};
    for (const Selected& selected : selection) {
        Field field{selected.name};
        for (qsizetype index = 0; index < rows.size(); ++index) {
            const Value value = selected.expression({context, &source, &rows[index]});
            field.unstated.type = value.text || index == 0 ? value.type : field.unstated.type;
            result.rows[index].append(value);
        }
        result.fields.append(field);
    }
    result.rows.resize(source.rows.size());
    return result;
}

void applyClauses(Statement& statement, Rows& source, const QList<Selected>& selection)
{
    if (statement.accept("WHERE")) {
        const Expression condition = readExpression(statement);
        const auto rejects = [&](const Row& row) {
            return !condition({statement.context, &source, &row}).isTrue();
        };
        rejects(nullRow(source));
        source.rows.removeIf(rejects);
    }
    if (statement.accept("ORDER BY")) {
        sortRows(statement.context, source, readOrder(statement, selection));
    }
    if (statement.accept("LIMIT")) {
        const qint64 limit = statement.integer();
        source.rows = source.rows.mid(statement.accept("OFFSET") ? statement.integer() : 0, limit);
    }
}

} // namespace

Rows select(Statement& statement)
{
    QList<Selected> selection;
    do {
        selection.append(readSelected(statement));
    } while (statement.accept(','));
    const QStringList targets = statement.intoTargets();
    Rows source = statement.accept("FROM") ? readSource(statement) : Rows{.rows = {Row()}};
    selection = expandStars(selection, source);
    applyClauses(statement, source, selection);
    statement.expectEnd();

    Rows result = project(statement.context, source, selection);
    statement.assign(targets, result.rows.value(0));
    return result;
}

} // namespace snowdesk::sandbox
