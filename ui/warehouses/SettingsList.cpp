#include "ui/warehouses/SettingsList.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/StateView.h"
#include "ui/widgets/TableView.h"

namespace snowdesk::ui {
namespace {

// They do not sort, because a row's place is its place in the project.
QList<RowModel<QStringList>::Column> textColumns(const QStringList& titles, const QList<int>& widths)
{
    QList<RowModel<QStringList>::Column> columns;
    for (qsizetype index = 0; index < titles.size(); ++index) {
        columns.append({titles[index], widths[index], [index](const QStringList& row) {
                            return Cell{.text = row[index], .toolTip = row[index]};
                        }});
    }
    return columns;
}

} // namespace

SettingsList::SettingsList(const QString& name, const QString& explanation, const QStringList& titles,
                           const QList<int>& widths)
    : m_noun(titles.first().toLower()),
      m_model(new RowModel<QStringList>([](const QStringList& row) { return row.first(); },
                                        textColumns(titles, widths), this)),
      m_table(new TableView(name + "Table", titles.first(), m_model)),
      m_state(new StateView(name + "State", m_table))
{
    QPushButton* add = button(name + "Add", "Add " + m_noun + "…", "plus-lg");
    m_buttons = row({{paragraph(explanation, Tone::Neutral), 1}, Space{}, add});
    setLayout(column({padded(m_buttons, pageMargin, 10), rule(), {m_state, 1}}, 0));
    addRowButton(iconButton(name + "Edit", "Edit the " + m_noun, "pencil"),
                 [this](int row) { emit editAsked(row); });
    addRowButton(iconButton(name + "Remove", "Remove the " + m_noun, "trash"),
                 [this](int row) { emit removeAsked(row); });
    connect(add, &QPushButton::clicked, this, [this] { emit editAsked(-1); });
    connect(m_table, &TableView::activated, m_rowButtons.first(), &QPushButton::click);
    connect(m_table, &TableView::updated, this, &SettingsList::showState);
}

void SettingsList::setRows(const QList<QStringList>& rows)
{
    m_model->setRows(rows);
    showState();
}

void SettingsList::selectRow(int row)
{
    m_table->selectRow(row);
}

void SettingsList::addRowButton(QPushButton* button, const std::function<void(int)>& act)
{
    button->setEnabled(false);
    m_buttons->addWidget(button);
    m_rowButtons.append(button);
    connect(button, &QPushButton::clicked, this, [this, act] { act(m_table->selectedRow()); });
}

void SettingsList::showState()
{
    for (QPushButton* button : std::as_const(m_rowButtons)) {
        button->setEnabled(m_table->selectedRow() >= m_firstEditable);
    }
    m_state->showEmptyIf(m_model->rowCount() == 0, "table", "No " + m_noun + " yet", {});
}

} // namespace snowdesk::ui
