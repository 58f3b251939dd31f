#include "core/warehouse/generation/LoadTemplates.h"

#include "core/base/Files.h"
#include "core/warehouse/generation/TemplateRules.h"

#include <QRegularExpression>

#include <kainjow/mustache.hpp>

#include <deque>

namespace snowdesk {

struct BoundTag {
    const TemplateName* name = nullptr; // null for a comment
    Place place;
};

namespace {

namespace mustache = kainjow::mustache;

constexpr qsizetype largestTemplate = 100'000;
constexpr qsizetype mostTags = 1000;
constexpr int deepestColumnSections = 2;
constexpr size_t largestProcedure = 1'000'000;

// A tag, or a word or a space of the text between tags.
struct TemplatePiece {
    QString text;
    Place place;
    QString sigil;               // what stands before the name, such as # or >
    std::optional<QString> name; // only a tag has one
    bool closed = false;

    bool opensSection() const { return sigil == u"#" || sigil == u"^"; }
};

// Refuses tags and sections that do not close, since Mustache would not say on which line.
Result<QList<TemplatePiece>> splitTemplate(QString source, Place place)
{
    // {{{name}}}, any other tag, an unclosed one, a word, or a space.
    static const QRegularExpression pattern(
        R"((?s){{(?|({)(.*?)}|(?!{)\s*+([#^/>&!=]?+)(.*?))}}|{{|(?:(?!{{)[^ \t\n])++|.)");
    QList<TemplatePiece> pieces;
    QList<qsizetype> openSections;
    for (const auto& match : pattern.globalMatch(source.replace("\r\n", "\n").replace('\r', '\n'))) {
        // Decoding drops a byte order mark that was pasted in before a word.
        TemplatePiece piece{QString::fromUtf8(match.captured().toUtf8()), place, match.captured(1)};
        if (match.hasCaptured(2)) {
            piece.name = QString::fromUtf8(match.captured(2).toUtf8().trimmed());
        }
        if (piece.text == u"{{") {
            return fail("Unclosed tag.", {}, place);
        }
        if (piece.sigil == u"=") {
            const bool valid = mustache::mustache(piece.text.toStdString()).is_valid();
            return fail(valid ? "A template cannot change its delimiters." : "Invalid set delimiter tag.", {},
                        place);
        }
        if (piece.opensSection()) {
            openSections.append(pieces.size());
        } else if (piece.sigil == u"/") {
            if (openSections.isEmpty()) {
                return fail("Unopened section \"" + *piece.name + "\".", {}, place);
            }
            TemplatePiece& opening = pieces[openSections.takeLast()];
            opening.closed = opening.name == piece.name;
        }
        pieces.append(piece);
        place.line += int(piece.text.count('\n'));
    }
    for (const TemplatePiece& piece : std::as_const(pieces)) {
        if (piece.opensSection() && !piece.closed) {
            return fail("Unclosed section \"" + *piece.name + "\".", {}, piece.place);
        }
    }
    return pieces;
}

// Mustache prints nothing for a name that it does not know, and keeps no lines. So a template is first
// rewritten with its partials in place and each tag replaced by its number in `tags`. That finds every
// mistake in any branch, and leaves no name to look up for each of thousands of tables.
struct Binder {
    const ProjectFile& project;
    const QList<TemplateName>& names;

    QString bound;
    QList<BoundTag> tags;
    TemplateOutline outline;
    QStringList openTemplates;
    QList<std::pair<QString, bool>> openSections; // each one's number, and whether it repeats over columns
    qsizetype sizeRead = 0;
    qsizetype tagsRead = 0;
    bool ownText = false;

    Status include(const QString& name, const Place& from)
    {
        const auto source = templateText(project, name);
        if (!source || openTemplates.contains(name)) {
            return source ? fail("The template " + name + " includes itself.", {}, from)
                          : fail(source.error().message, source.error().hint, from);
        }
        ownText = ownText || project.templates.contains(name);
        sizeRead += source->size();
        tagsRead += source->count("{{");
        if (sizeRead > largestTemplate || tagsRead > mostTags) {
            return fail("A template may hold 100,000 characters and 1,000 tags, its partials included.", {},
                        {templatePlace(name)});
        }
        outline.lines.last() = {templatePlace(name), 1};
        TRY_LET(pieces,
                splitTemplate(source->trimmed().isEmpty() ? QString() : *source, outline.lines.last()));
        openTemplates.append(name);
        for (const TemplatePiece& piece : std::as_const(pieces)) {
            TRY(add(piece));
        }
        openTemplates.removeLast();
        return {};
    }

    Status add(const TemplatePiece& piece)
    {
        if (piece.sigil == u">") {
            return include(piece.name->toLower(), piece.place);
        }
        if (bound.endsWith('{') && piece.text.startsWith('{')) {
            return fail("A partial's last { runs into the one here.", "Put a space between them.",
                        piece.place);
        }
        const QString number = QString::number(tags.size());
        if (!piece.name) {
            bound += piece.text;
            outline.sql += piece.text;
            if (piece.text == u"\n") {
                outline.lines.append({piece.place.file, piece.place.line + 1});
            }
        } else if (piece.sigil == u"!") {
            // As an empty section, so that a line which holds nothing else is dropped.
            tags.append({nullptr, piece.place});
            bound += QString("{{#%1}}{{/%1}}").arg(number);
        } else if (piece.sigil == u"/") {
            bound += "{{/" + openSections.takeLast().first + "}}";
        } else if (piece.opensSection()) {
            TRY_LET(name, lookUp(*piece.name, true, piece.place));
            tags.append({name, piece.place});
            bound += "{{" + piece.sigil + number + "}}";
            openSections.append(
                {number, piece.sigil == u"#" && std::holds_alternative<TemplateName::Columns>(name->read)});
            if (columnDepth() > deepestColumnSections) {
                return fail("Sections over columns may nest two deep.", {}, piece.place);
            }
        } else {
            TRY_LET(name, lookUp(*piece.name, false, piece.place));
            outline.sql += separates(name->name) ? " " : TemplateOutline::marker(tags.size());
            tags.append({name, piece.place});
            bound += "{{" + number + "}}";
        }
        return {};
    }

    qsizetype columnDepth() const
    {
        return std::ranges::count(openSections, true, &std::pair<QString, bool>::second);
    }

    static bool separates(const QString& name) { return name == u"comma" || name == u"and" || name == u"or"; }

    Result<const TemplateName*> lookUp(const QString& written, bool asSection, const Place& place) const
    {
        const auto name = std::ranges::find(names, written, &TemplateName::name);
        if (name == names.end()) {
            return fail("There is no name \"" + written + "\".", "See the list of names.", place);
        }
        if (name->ofColumn && columnDepth() == 0) {
            return fail('"' + written + "\" belongs to a column.",
                        "Use it inside a section such as {{#columns}}.", place);
        }
        if (name->isSection() != asSection) {
            return fail(QString(asSection ? "\"%1\" is a value: write {{%1}}."
                                          : "\"%1\" is a section: write {{#%1}} and {{/%1}}.")
                            .arg(written),
                        {}, place);
        }
        return &*name;
    }
};

// Answers a bound template's tags for one load, computing only what is asked for.
class LoadContext : public mustache::basic_context<std::string> {
public:
    LoadContext(const QList<BoundTag>& tags, const TemplateTraits& traits, const TemplateSubject& subject)
        : m_tags(tags), m_traits(traits), m_subject(subject)
    {
    }

    void push(const mustache::data* item) override
    {
        ColumnPosition position = m_positions.back();
        for (const auto& [list, names] : m_lists) {
            const mustache::list& items = list.list_value();
            if (!items.empty() && std::less_equal()(&items.front(), item) &&
                std::less_equal()(item, &items.back())) {
                position = {names[item - items.data()], item == &items.front(), item == &items.back()};
            }
        }
        m_positions.push_back(position);
    }

    void pop() override { m_positions.pop_back(); }
    const mustache::data* get_partial(const std::string&) const override { return nullptr; }

    const mustache::data* get(const std::string& number) const override
    {
        const qsizetype index = std::stoi(number);
        const BoundTag& tag = m_tags[index];
        if (!tag.name) {
            return &m_true;
        }
        if (const auto* condition = std::get_if<TemplateName::Condition>(&tag.name->read)) {
            return (*condition)(m_subject, m_positions.back()) ? &m_true : &m_false;
        }
        if (const auto* columns = std::get_if<TemplateName::Columns>(&tag.name->read)) {
            const auto names = (*columns)(m_subject);
            return names ? &m_lists.emplace_front(mustache::list(size_t(names->size())), *names).first
                         : lacking(tag);
        }
        auto value = std::get<TemplateName::Value>(tag.name->read)(m_subject, m_positions.back());
        if (value && m_traits.tagsInComments.contains(index)) {
            value = value->simplified().replace("*/", "* /");
        }
        return value ? &m_value.emplace(value->toStdString()) : lacking(tag);
    }

    const BoundTag* firstLacking() const { return m_lacking; }

private:
    const mustache::data* lacking(const BoundTag& tag) const
    {
        m_lacking = m_lacking ? m_lacking : &tag;
        return &m_false;
    }

    const QList<BoundTag>& m_tags;
    const TemplateTraits& m_traits;
    const TemplateSubject& m_subject;
    const mustache::data m_true{true};
    const mustache::data m_false{false};
    std::vector<ColumnPosition> m_positions{1};
    mutable std::deque<std::pair<mustache::data, QStringList>> m_lists; // the items stand for these names
    mutable std::optional<mustache::data> m_value;
    mutable const BoundTag* m_lacking = nullptr;
};

// The template is indented, never its output: a quoted name may hold a line break.
std::string asStatements(QString text, const TemplateTraits& traits)
{
    static const QRegularExpression lineStart("\n(?=.)");
    text = text.trimmed() + (traits.terminated ? "" : "\n;");
    if (traits.handlesErrors) {
        text = "BEGIN\n" + text + "\nEND;";
    }
    return ("    " + (traits.spansLines ? text : text.replace(lineStart, "\n    "))).toStdString();
}

void mapWrittenNames(RenderedLoad& load, const TemplateSubject& subject)
{
    NameMap map = subject.environment.databases;
    QStringList fromTags; // which have the account's spelling already
    for (const sql::ObjectName& table :
         {subject.table.name, sql::ObjectName::parse(subject.load.source).value()}) {
        fromTags.append(sql::quoteName(subject.environment.object(table).database));
        map.remove(fromTags.last());
    }
    auto [text, names] = mapDatabases(load.statements, map);
    for (const QString& database : std::as_const(fromTags)) {
        names.databases.removeAll(database);
        names.mentioned.removeAll(database);
    }
    load.statements = std::move(text);
    load.names = std::move(names);
}

} // namespace

QStringList allTemplates(const ProjectFile& project)
{
    QStringList names = shippedTemplates + project.templates.keys();
    names.removeDuplicates();
    return names;
}

Result<QString> templateText(const ProjectFile& project, const QString& name)
{
    if (project.templates.contains(name)) {
        return project.templates.value(name);
    }
    if (shippedTemplates.contains(name)) {
        return QString::fromUtf8(resource("templates/" + name + ".sql")).trimmed();
    }
    return fail("There is no template named " + name + '.',
                "Choose one of: " + allTemplates(project).join(", ") + '.');
}

struct LoadTemplates::Compiled {
    mustache::mustache parsed;
    QList<BoundTag> tags;
    TemplateTraits traits;
    bool ownText = false; // shipped templates write no name themselves
};

LoadTemplates::LoadTemplates(const ProjectFile& project) : m_project(project), m_names(templateNames(project))
{
}

LoadTemplates::~LoadTemplates() = default;

Result<std::shared_ptr<LoadTemplates::Compiled>> LoadTemplates::compile(const QString& name) const
{
    Binder binder{m_project, m_names};
    TRY(binder.include(name, {}));
    TRY_LET(traits, inspectTemplate(binder.outline));
    auto compiled = std::make_shared<Compiled>(
        Compiled{asStatements(binder.bound, traits), binder.tags, traits, binder.ownText});
    compiled->parsed.set_custom_escape([](const std::string& alreadyQuoted) { return alreadyQuoted; });
    return compiled;
}

Status LoadTemplates::check(const QString& name) const
{
    TRY(compile(name));
    return {};
}

Result<RenderedLoad> LoadTemplates::render(const TemplateSubject& subject)
{
    const QString& name = subject.load.templateName;
    if (!m_compiled.contains(name)) {
        m_compiled.emplace(name, compile(name));
    }
    TRY_LET(compiled, std::as_const(m_compiled).at(name));
    LoadContext context(compiled->tags, compiled->traits, subject);
    const std::string statements = compiled->parsed.render(context);
    if (const BoundTag* tag = context.firstLacking()) {
        return fail(QString("The template needs \"%1\", which the load does not set.")
                        .arg(tag->name->name.section('.', 0, 0)),
                    {}, tag->place);
    }
    if (statements.size() > largestProcedure) {
        return fail("The load is larger than the 1 MB that a procedure may hold.", {}, {templatePlace(name)});
    }
    RenderedLoad rendered{QString::fromStdString(statements), compiled->traits.transaction};
    if (compiled->ownText) {
        mapWrittenNames(rendered, subject);
    }
    return rendered;
}

} // namespace snowdesk
