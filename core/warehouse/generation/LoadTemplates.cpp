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
using Component = mustache::component<std::string>;

constexpr qsizetype largestTemplate = 100'000;
constexpr qsizetype mostTags = 1000;
constexpr int deepestColumnSections = 2;
constexpr size_t largestProcedure = 1'000'000;

// Mustache prints nothing for a name that it does not know, and keeps no lines. So a template is first
// rewritten with its partials in place and each tag replaced by its number in `tags`. That finds every
// mistake in any branch, and leaves no name to look up for each of thousands of tables.
struct Binder {
    const ProjectFile& project;
    const QList<TemplateName>& names;

    QString bound;
    QList<BoundTag> tags;
    TemplateOutline outline;
    QStringList open; // the templates being read, outermost first
    int columnDepth = 0;
    qsizetype sizeRead = 0;
    qsizetype tagsRead = 0;

    Status include(const QString& name, const Place& from)
    {
        const auto source = templateText(project, name);
        if (!source || open.contains(name)) {
            return source ? fail("The template " + name + " includes itself.", {}, from)
                          : fail(source.error().message, source.error().hint, from);
        }
        sizeRead += source->size();
        tagsRead += source->count("{{");
        if (sizeRead > largestTemplate || tagsRead > mostTags) {
            return fail("A template may hold 100,000 characters and 1,000 tags, its partials included.", {},
                        {templatePlace(name)});
        }
        const std::string bytes =
            source->trimmed().isEmpty()
                ? ""
                : QString(*source).replace("\r\n", "\n").replace('\r', '\n').toStdString();
        mustache::context<std::string> unused;
        mustache::context_internal<std::string> state(unused);
        Component root;
        std::string error;
        const mustache::parser<std::string> parsed(bytes, state, root, error);
        open.append(name);
        if (!error.empty()) {
            // The library ends its message with " at " and an offset.
            const QString message = QString::fromStdString(error);
            return fail(message.section(" at ", 0, -2) + '.', {},
                        placeOf(bytes, message.section(" at ", -1).toULongLong()));
        }
        outline.lines.last() = placeOf(bytes, 0);
        TRY(addAll(root, bytes));
        open.removeLast();
        return {};
    }

    Place placeOf(const std::string& source, size_t offset) const
    {
        return {templatePlace(open.last()),
                int(std::ranges::count(std::string_view(source).substr(0, offset), '\n')) + 1};
    }

    Status addAll(const Component& parent, const std::string& source)
    {
        for (const Component& part : parent.children) {
            if (!part.is_text()) {
                TRY(addTag(part, source));
                continue;
            }
            bound += QString::fromStdString(part.text);
            outline.sql += QString::fromStdString(part.text);
            if (part.text == "\n") {
                outline.lines.append(placeOf(source, part.position + 1));
            }
        }
        return {};
    }

    Status addTag(const Component& part, const std::string& source)
    {
        using enum mustache::tag_type;
        const Place place = placeOf(source, part.position);
        const QString written = QString::fromStdString(part.tag.name);
        const QString number = QString::number(tags.size());
        if (part.tag.type == partial) {
            return include(written.toLower(), place);
        }
        if (part.tag.type == set_delimiter) {
            return fail("A template cannot change its delimiters.", {}, place);
        }
        if (part.tag.type == comment) {
            // As an empty section, so that a line which holds nothing else is dropped.
            tags.append({nullptr, place});
            bound += QString("{{#%1}}{{/%1}}").arg(number);
            return {};
        }
        TRY_LET(name, lookUp(written, part.tag.is_section_begin(), place));
        tags.append({name, place});
        if (!name->isSection()) {
            bound += "{{" + number + "}}";
            outline.sql += separates(written) ? " " : TemplateOutline::marker(tags.size() - 1);
            return {};
        }
        const bool repeats =
            part.tag.type == section_begin && std::holds_alternative<TemplateName::Columns>(name->read);
        columnDepth += int(repeats);
        if (columnDepth > deepestColumnSections) {
            return fail("Sections over columns may nest two deep.", {}, place);
        }
        bound += (part.tag.type == section_begin ? "{{#" : "{{^") + number + "}}";
        TRY(addAll(part, source));
        bound += "{{/" + number + "}}";
        columnDepth -= int(repeats);
        return {};
    }

    static bool separates(const QString& name) { return name == u"comma" || name == u"and" || name == u"or"; }

    Result<const TemplateName*> lookUp(const QString& written, bool asSection, const Place& place) const
    {
        const auto name = std::ranges::find(names, written, &TemplateName::name);
        if (name == names.end()) {
            return fail("There is no name \"" + written + "\".", "See the list of names.", place);
        }
        if (name->ofColumn && columnDepth == 0) {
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
    auto compiled =
        std::make_shared<Compiled>(Compiled{asStatements(binder.bound, traits), binder.tags, traits});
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
    return RenderedLoad{QString::fromStdString(statements), compiled->traits.transaction};
}

} // namespace snowdesk
