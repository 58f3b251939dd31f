#include "core/connector/script/Components.h"

#include "core/connector/script/ScriptEdits.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace snowdesk {
namespace {

const QString allComponents = QStringLiteral("all.sql");

QStringList filesOf(const QList<SdkComponent>& components)
{
    QStringList files;
    for (const SdkComponent& component : components) {
        files.append(component.file);
    }
    return files;
}

Result<QStringList> componentFiles(const SdkCatalog& catalog, const QStringList& names)
{
    const QStringList known = filesOf(catalog.components);
    QStringList files;
    for (const QString& name : names) {
        const auto found = std::ranges::find_if(known, [&](const QString& file) {
            return QFileInfo(file).baseName().compare(QFileInfo(name).baseName(), Qt::CaseInsensitive) == 0;
        });
        if (found == known.end()) {
            return fail("The SDK has no component " + name + '.', "It has " + known.join(", ") + '.');
        }
        files.append(*found);
    }
    return files;
}

Status requireUnused(const SetupScript& script, const SdkComponent& component)
{
    QStringList names = component.objects;
    for (const SdkProcedure& known : component.procedures) {
        names.append(known.procedure.name.join('.'));
    }
    const QRegularExpression anyName("\\b(" + names.join('|').replace('.', "\\.") + ")\\b",
                                     QRegularExpression::CaseInsensitiveOption);
    for (const Span& span : names.isEmpty() ? QList<Span>() : script.ownStatements) {
        if (const QRegularExpressionMatch use = anyName.match(script.textOf(span).toString());
            use.hasMatch()) {
            const int line =
                int(script.textOf({span.file, 0, span.begin + use.capturedStart()}).count('\n')) + 1;
            return fail(QString("The project uses %1, which %2 makes.").arg(use.captured(), component.file),
                        "Remove or reset that first.", script.placeOf(span, line));
        }
    }
    return {};
}

Result<QStringList> wantedComponents(const SetupScript& script, QStringList on, const QStringList& off)
{
    const QList<SdkComponent>& components = script.catalog->components;
    const QStringList before = componentsOn(script);
    QStringList wanted;
    // Backwards, since a component needs only earlier ones.
    for (auto component = components.rbegin(); component != components.rend(); ++component) {
        if (off.contains(component->file)) {
            TRY(before.contains(component->file) ? requireUnused(script, *component) : Status());
        } else if (on.contains(component->file) || before.contains(component->file)) {
            wanted.prepend(component->file);
            for (const QString& needed : component->after + component->uses) {
                if (off.contains(needed)) {
                    return fail(component->file + " needs " + needed + '.', "Turn both off, or neither.");
                }
                on.append(needed);
            }
        }
    }
    return wanted;
}

// What each of the script's includes is to run. A new component joins the last one that runs an earlier one.
QList<QStringList> distribute(const SetupScript& script, const QStringList& wanted)
{
    const QStringList order = filesOf(script.catalog->components);
    const QStringList before = componentsOn(script);
    QList<QStringList> runs;
    for (const SdkInclude& include : script.sdkIncludes) {
        runs.emplace_back(filesOf(script.catalog->componentsRunBy(include.file)))
            .removeIf([&](const QString& file) { return !wanted.contains(file); });
    }
    for (const QString& file : wanted) {
        if (!before.contains(file)) {
            const auto host = std::find_if(runs.rbegin(), runs.rend(), [&](const QStringList& run) {
                return !run.isEmpty() && order.indexOf(run.first()) < order.indexOf(file);
            });
            QStringList& run = host == runs.rend() ? runs.first() : *host;
            run.append(file);
            std::ranges::sort(run, {}, [&](const QString& each) { return order.indexOf(each); });
        }
    }
    return runs;
}

// Neighbouring includes that together run what all.sql does become that one include.
void gatherIntoAll(const SetupScript& script, QList<QStringList>& runs)
{
    const QStringList all = filesOf(script.catalog->componentsRunBy(allComponents));
    for (qsizetype first = 0; first < runs.size(); ++first) {
        QStringList together;
        for (qsizetype last = first;
             last < runs.size() &&
             script.sdkIncludes[last].moment - script.sdkIncludes[first].moment == last - first;
             ++last) {
            together += runs[last];
            if (together.mid(0, all.size()) == all) {
                std::fill(runs.begin() + first, runs.begin() + last + 1, QStringList());
                runs[first] = QStringList{allComponents} + together.sliced(all.size());
                return;
            }
        }
    }
}

} // namespace

QStringList componentsOn(const SetupScript& script)
{
    QStringList files;
    for (const SdkInclude& include : script.sdkIncludes) {
        files += filesOf(script.catalog->componentsRunBy(include.file));
    }
    return files;
}

Result<FileEdits> switchComponents(const SetupScript& script, const QStringList& on, const QStringList& off)
{
    TRY(requireNoErrors(script.diagnostics));
    if (!script.usesSdk()) {
        return fail("The setup script includes nothing of the Connectors SDK.");
    }
    TRY_LET(onFiles, componentFiles(*script.catalog, on));
    TRY_LET(offFiles, componentFiles(*script.catalog, off));
    TRY_LET(wanted, wantedComponents(script, onFiles, offFiles));
    if (std::ranges::is_permutation(wanted, componentsOn(script))) {
        return FileEdits();
    }
    QList<QStringList> runs = distribute(script, wanted);
    gatherIntoAll(script, runs);

    ScriptEdits edits(script);
    for (qsizetype index = 0; index < runs.size(); ++index) {
        const SdkInclude& include = script.sdkIncludes[index];
        const Span& span = script.ownStatements[include.moment];
        QStringList statements;
        for (const QString& file : runs[index]) {
            statements.append(script.textOf(span).toString().replace(include.file + '\'', file + '\''));
        }
        if (!statements.isEmpty()) {
            edits.rewrite(span, statements.join(";\n"));
        } else if (!script.catalog->componentsRunBy(include.file).isEmpty()) {
            edits.removeStatement(span, 1);
        }
    }
    return edits.finish();
}

Diagnostics checkComponents(const SetupScript& script)
{
    Diagnostics found;
    QStringList ran;
    for (const SdkInclude& include : script.sdkIncludes) {
        for (const SdkComponent& component : script.catalog->componentsRunBy(include.file)) {
            QStringList missing = component.after;
            missing.removeIf([&](const QString& file) { return ran.contains(file); });
            if (!missing.isEmpty()) {
                found.append({"component-order", Severity::Error,
                              component.file + " needs " + missing.join(" and ") + " to run first.",
                              "Include that above this line.",
                              script.placeOf(script.ownStatements[include.moment], include.line),
                              component.file});
            }
            ran.append(component.file);
        }
    }
    return found;
}

} // namespace snowdesk
