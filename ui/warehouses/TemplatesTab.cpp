#include "ui/warehouses/TemplatesTab.h"

#include "core/warehouse/assignment/SettingsTables.h"
#include "core/warehouse/generation/TemplatePreview.h"
#include "ui/warehouses/ValueBox.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Dialog.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/SqlEditor.h"
#include "ui/widgets/StateView.h"
#include "ui/widgets/TableView.h"

namespace snowdesk::ui {
namespace {

QString tagOf(const TemplateName& name)
{
    return name.isSection() ? "{{#" + name.name + "}}" : "{{" + name.name + "}}";
}

} // namespace

TemplatesTab::TemplatesTab(Routing& routing)
    : m_routing(routing), m_choice(named(choiceBox(), "templateChoice", "Template")),
      m_save(button("templateSave", "Save", "check2")), m_reset(button("templateReset", "Reset")),
      m_editor(new SqlEditor("templateEditor", "Template")),
      m_table(searchField("templateTable", "Preview on a table, by name")),
      m_procedure(new SqlEditor("templatePreview", "Preview")),
      m_preview(new StateView("templatePreviewState", m_procedure))
{
    m_editor->setReadOnly(false);
    m_save->setShortcut(QKeySequence::Save);
    QPushButton* add = button("templateAdd", "New…", "plus-lg");
    QWidget* editing =
        panel(padded(column({row({{m_choice, 1}, add, m_reset, m_save}), {m_editor, 1}}), pageMargin, 10));
    QWidget* previewing = panel(
        padded(column({row({mutedLabel("Preview"), Stretch(), m_table}), {m_preview, 1}}), pageMargin, 10));
    setLayout(row(
        {splitter("templatePanes", splitter("templateNamePanes", editing, createNameList(), 66, Qt::Vertical),
                  previewing, 55)}));

    connect(&routing, &Routing::changed, this, &TemplatesTab::showListing);
    connect(&m_drafts, &Drafts::restored, this, &TemplatesTab::showListing);
    connect(m_choice, &QComboBox::activated, this, &TemplatesTab::showChosen);
    connect(m_editor, &QPlainTextEdit::textChanged, this, &TemplatesTab::takeDraft);
    connect(m_table, &QLineEdit::textChanged, this, &TemplatesTab::preview);
    connect(add, &QPushButton::clicked, this, &TemplatesTab::addTemplate);
    connect(m_save, &QPushButton::clicked, this, &TemplatesTab::save);
    connect(m_reset, &QPushButton::clicked, this, &TemplatesTab::reset);
}

QWidget* TemplatesTab::createNameList()
{
    m_names = new RowModel<TemplateName>(
        &TemplateName::name,
        {{"Name (double-click to insert)", 28,
          [](const TemplateName& name) { return Cell{.text = tagOf(name), .type = Type::Code}; }},
         {"Meaning", 0, [](const TemplateName& name) { return Cell::muted(name.meaning); }}},
        this);
    auto* table = new TableView("templateNames", "Names that a template can use", m_names);
    connect(table, &TableView::activated, this, [this](const QModelIndex& index) {
        const TemplateName& name = m_names->at(index.row());
        m_editor->insertPlainText(tagOf(name) + (name.isSection() ? "{{/" + name.name + "}}" : ""));
        m_editor->setFocus();
    });
    return table;
}

void TemplatesTab::showEvent(QShowEvent* /*event*/)
{
    showListing();
}

QString TemplatesTab::chosen() const
{
    return m_choice->currentData().toString();
}

QString TemplatesTab::savedText(const QString& name) const
{
    return templateText(m_routing.listing()->settings(), name).value_or(QString());
}

void TemplatesTab::showListing()
{
    if (m_routing.listing()->project->root != m_routing.document().project.current()->root) {
        return; // the drafts are already the next project's
    }
    for (const QString& name : m_drafts.all().keys()) {
        if (m_drafts.value(name) == savedText(name)) {
            m_drafts.remove(name);
        }
    }
    if (!isVisible()) {
        return;
    }
    const ProjectFile& settings = m_routing.listing()->settings();
    const QString before = chosen();
    m_choice->clear();
    for (const QStringList& row : templatesTable(settings).rows) {
        m_choice->addItem(row.join(" · "), row.first());
    }
    m_choice->setCurrentIndex(std::max(0, m_choice->findData(before)));
    m_names->setRows(templateNames(settings));
    QStringList names;
    for (const TemplateName& known : m_names->allRows()) {
        names.append(known.name);
    }
    m_editor->setCompletions(names);
    showChosen();
}

void TemplatesTab::showChosen()
{
    m_editor->setCode(m_drafts.value(chosen(), savedText(chosen())));
    takeDraft();
}

void TemplatesTab::takeDraft()
{
    const QString name = chosen();
    const bool drafted = m_editor->code() != savedText(name);
    m_drafts.remove(name);
    if (drafted) {
        m_drafts.insert(name, m_editor->code());
    }
    m_save->setEnabled(drafted);
    m_reset->setEnabled(drafted || m_routing.listing()->settings().templates.contains(name));
    const QString dropsSaved = shippedTemplates.contains(name) ? "Reset" : "Remove";
    m_reset->setText(drafted ? "Discard" : dropsSaved);
    preview();
}

void TemplatesTab::preview()
{
    const auto work = [listing = m_routing.listing(), drafts = m_drafts.all(), name = chosen(),
                       table = m_table->text().trimmed()](const std::stop_token&) {
        ProjectFile settings = listing->settings();
        settings.templates.insert(drafts);
        return previewTemplate(settings, listing->environment, listing->rows, name, table);
    };
    m_previewing.start(work, [this](const Result<GeneratedProcedure>& procedure) {
        const bool faultHere = !procedure && procedure.error().place.file == templatePlace(chosen());
        m_editor->markErrorLine(faultHere ? procedure.error().place.line : 0);
        if (!procedure) {
            return m_preview->showFailed("No preview", procedure.error());
        }
        m_procedure->setCode(procedure->replaceStatement());
        m_preview->showContent();
    });
}

void TemplatesTab::addTemplate()
{
    auto* dialog = new Dialog("newTemplate", "New template", "Create", this);
    auto* typed = dialog->addField("newTemplateName", "Name", new QLineEdit);
    dialog->addNote("It starts as a copy of " + chosen() +
                    ". Another template can include it with {{> name}}.");
    dialog->ask([this, dialog, typed] {
        const QString name = typed->text().trimmed().toLower();
        m_routing.change(
            "Add the template " + name,
            [name, text = m_editor->code()](ProjectFile& settings) -> Status {
                if (templateText(settings, name)) {
                    return fail("There is already a template named " + name + '.');
                }
                settings.templates.insert(name, text);
                return {};
            },
            dialog);
        m_routing.whenCurrent([this, name] {
            m_choice->setCurrentIndex(m_choice->findData(name) < 0 ? m_choice->currentIndex()
                                                                   : m_choice->findData(name));
            showChosen();
        });
    });
}

void TemplatesTab::save()
{
    m_routing.change("Edit the template " + chosen(),
                     [name = chosen(), text = m_editor->code()](ProjectFile& settings) {
                         settings.templates.insert(name, text);
                         return Status();
                     });
}

void TemplatesTab::reset()
{
    if (m_drafts.contains(chosen())) {
        m_drafts.remove(chosen());
        return showChosen();
    }
    m_routing.change(m_reset->text() + " the template " + chosen(), [name = chosen()](ProjectFile& settings) {
        settings.templates.remove(name);
        return Status();
    });
}

} // namespace snowdesk::ui
