#include "ui/warehouses/LoadDialog.h"

#include "core/project/TypedNames.h"
#include "core/warehouse/assignment/SettingsEdits.h"
#include "ui/warehouses/ValueBox.h"
#include "ui/widgets/Banner.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/SqlEditor.h"

namespace snowdesk::ui {

// What the request would give the first table.
struct LoadDialog::Trial {
    Status status;
    LoadRequest filledIn;
    QString procedure;

    static Trial of(const Listing& listing, const QStringList& objects, const LoadRequest& request)
    {
        ProjectFile settings = listing.settings();
        const QList<ObjectRow> chosen = listing.named(objects);
        Trial trial{allErrors(defineLoads(settings, listing.rows, chosen, request))};
        const auto first = std::ranges::find(chosen, ObjectType::Table,
                                             [](const ObjectRow& row) { return row.object->type; });
        const auto load = first == chosen.end() ? std::nullopt : settings.objects.value(first->fullName).load;
        if (!load) {
            return trial;
        }
        trial.filledIn = {load->templateName,           load->source,   load->columns.list().join(", "),
                          load->keys.list().join(", "), load->loadTime, load->hashDiff,
                          nameMapText(load->mapping)};
        LoadTemplates templates(settings);
        const auto procedure =
            generateLoad({settings, listing.environment, *first->object, *load}, templates);
        trial.procedure = trial.status && procedure ? procedure->replaceStatement() : QString();
        return trial;
    }
};

LoadDialog::LoadDialog(Routing& routing, const QStringList& objects, QWidget* parent)
    : Dialog("load", "Load of " + selectionTitle(*routing.listing(), objects), "Save", parent),
      m_routing(routing), m_objects(objects),
      m_template(
          addField("loadTemplate", "Template", choiceBox(allTemplates(routing.listing()->settings())))),
      m_preview(new SqlEditor("loadPreview", "The first table's procedure"))
{
    m_template->setPlaceholderText("Kept or proposed for each table");
    m_template->setCurrentIndex(-1);
    addPart("loadSource", "Source", &LoadRequest::source, "DATABASE.SCHEMA.TABLE");
    addPart("loadColumns", "Columns", &LoadRequest::columns, "Those that the source has too");
    addPart("loadKeys", "Keys", &LoadRequest::keys, "None");
    addPart("loadTime", "Load time", &LoadRequest::loadTime, "None");
    addPart("loadHashDiff", "Hash diff", &LoadRequest::hashDiff, "None");
    addPart("loadMapping", "Mapping", &LoadRequest::mapping, "TARGET_COLUMN = SOURCE_COLUMN, …");
    addWidget(m_preview);
    resize(780, 640);

    const QString what = selectionTitle(*routing.listing(), objects);
    QPushButton* remove = button("loadRemove", objects.size() == 1 ? "Remove load" : "Remove loads", "trash");
    addButton(remove);
    connect(remove, &QPushButton::clicked, this, [this, what] {
        m_routing.change(
            "Remove the load of " + what,
            [listing = m_routing.listing(), objects = m_objects](ProjectFile& settings) {
                removeLoads(settings, listing->named(objects));
                return Status();
            },
            this);
    });
    connect(m_template, &QComboBox::activated, this, [this] {
        m_request.templateName = m_template->currentText();
        tryRequest();
    });
    tryRequest();
    ask([this, what] {
        m_routing.change(
            "Define the load of " + what,
            [listing = m_routing.listing(), objects = m_objects, request = m_request](ProjectFile& settings) {
                return allErrors(defineLoads(settings, listing->rows, listing->named(objects), request));
            },
            this);
    });
}

void LoadDialog::addPart(const QString& name, const QString& caption, Part part, const QString& example)
{
    const bool single = m_objects.size() == 1;
    QLineEdit* field = addField(name, caption, lineEdit(single ? example : m_template->placeholderText()));
    m_parts.append({part, field});
    connect(field, &QLineEdit::textEdited, this, [this, part, single](const QString& text) {
        m_request.*part = single || !text.isEmpty() ? std::optional(text) : std::nullopt;
        tryRequest();
    });
}

void LoadDialog::tryRequest()
{
    m_trial.start([listing = m_routing.listing(), objects = m_objects, request = m_request](
                      const std::stop_token&) { return Trial::of(*listing, objects, request); },
                  [this](const Trial& trial) { showTrial(trial); });
}

void LoadDialog::showTrial(const Trial& trial)
{
    trial.status ? banner()->hide() : banner()->tell(trial.status.error());
    m_preview->setCode(trial.procedure);
    if (m_objects.size() > 1 || !trial.filledIn.templateName) {
        return;
    }
    m_template->setCurrentText(m_request.templateName.value_or(*trial.filledIn.templateName));
    for (const auto& [part, field] : std::as_const(m_parts)) {
        if (!(m_request.*part) && field->text() != *(trial.filledIn.*part)) {
            field->setText(*(trial.filledIn.*part));
            field->setCursorPosition(0);
        }
    }
}

} // namespace snowdesk::ui
