#include "ui/shell/Locator.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/StateView.h"
#include "ui/widgets/TableView.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace snowdesk::ui {
namespace {

// Names that start with the first word come first, then those that hold it, then matches in the detail.
QList<LocatorEntry> bestMatches(const QList<LocatorEntry>& entries, const QString& query)
{
    constexpr qsizetype mostShown = 100;
    const QStringList words = query.split(' ', Qt::SkipEmptyParts);
    std::array<QList<LocatorEntry>, 3> ranked;
    for (const LocatorEntry& entry : entries) {
        const auto holds = [&](const QString& word) {
            return entry.text.contains(word, Qt::CaseInsensitive) ||
                   entry.detail.contains(word, Qt::CaseInsensitive) ||
                   entry.kind.startsWith(word, Qt::CaseInsensitive);
        };
        if (std::ranges::all_of(words, holds)) {
            const qsizetype position = entry.text.indexOf(words.value(0), 0, Qt::CaseInsensitive);
            QList<LocatorEntry>& rank = ranked.at(position < 0 ? 2 : size_t(position > 0));
            if (rank.size() < mostShown) {
                rank.append(entry);
            }
        }
    }
    return (ranked[0] + ranked[1] + ranked[2]).mid(0, mostShown);
}

RowModel<LocatorEntry>* createEntryModel(QObject* parent)
{
    return new RowModel<LocatorEntry>(
        [](const LocatorEntry& entry) { return QString(entry.kind + entry.detail + entry.text); },
        {{"Name", 0, [](const LocatorEntry& entry) { return Cell{.text = entry.text, .icon = entry.icon}; }},
         {"Where", 24, [](const LocatorEntry& entry) { return Cell::muted(entry.detail); }},
         {"Kind", 13, [](const LocatorEntry& entry) { return Cell::status(entry.kind, Tone::Neutral); }}},
        parent);
}

} // namespace

Locator::Locator(const QList<LocatorSource>& sources, QWidget* parent)
    : QDialog(parent, Qt::Popup),
      m_field(searchField("locatorField", "Find a procedure, object, channel, migration or action")),
      m_model(createEntryModel(this)), m_table(new TableView("locatorTable", "Matches", m_model)),
      m_state(new StateView("locatorState", m_table))
{
    setObjectName("locator");
    setAttribute(Qt::WA_DeleteOnClose);
    m_field->setMaximumWidth(QWIDGETSIZE_MAX);
    m_table->horizontalHeader()->hide();
    m_table->setFocusPolicy(Qt::NoFocus);
    setLayout(row({panel(padded(column({m_field, m_state}), gap, gap), "popup")}));
    resize(720, 400);
    move(parent->mapToGlobal(QPoint((parent->width() - width()) / 2, 70)));
    m_field->setFocus();

    connect(m_field, &QLineEdit::textChanged, this, &Locator::search);
    connect(m_table, &TableView::clicked, this, &Locator::goToSelected);
    const auto list = [sources] {
        QList<LocatorEntry> entries;
        for (const LocatorSource& source : sources) {
            entries += source();
        }
        return entries;
    };
    runAsync(this, list, [this](QList<LocatorEntry> entries) {
        m_entries = std::move(entries);
        m_listed = true;
        search();
    });
    connect(this, &QDialog::finished, this, [this] { m_entries = {}; });
}

void Locator::search()
{
    m_search.start([entries = m_entries,
                    query = m_field->text()](const std::stop_token&) { return bestMatches(entries, query); },
                   [this](const QList<LocatorEntry>& matches) {
                       m_model->setRows(matches);
                       m_table->selectRow(0);
                       m_state->showEmptyIf(matches.isEmpty() && m_listed, "search", "Nothing matches",
                                            "Try fewer words.");
                       if (m_listed && std::exchange(m_goWhenFound, false)) {
                           goToSelected();
                       }
                   });
}

void Locator::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up) {
        m_table->selectRow(m_table->selectedRow() + (event->key() == Qt::Key_Down ? 1 : -1));
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        // Enter straight after typing means the best match for all that was typed.
        m_goWhenFound = m_search.running() || !m_listed;
        if (!m_goWhenFound) {
            goToSelected();
        }
    } else {
        QDialog::keyPressEvent(event);
    }
}

void Locator::goToSelected()
{
    if (const int selected = m_table->selectedRow(); selected >= 0) {
        const std::function<void()> go = m_model->at(selected).go;
        accept();
        go();
    }
}

} // namespace snowdesk::ui
