#include "ui/migration/PipePane.h"

#include "core/base/Text.h"
#include "ui/widgets/Abridged.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Layout.h"
#include "ui/widgets/SqlEditor.h"

#include <QCheckBox>
#include <QComboBox>

namespace snowdesk::ui {
namespace {

using PipeKind = migration::PipeChoice::Kind;

constexpr std::array pipeExplanations = {
    "Snowflake makes it at first use. It matches keys to columns by name, and fills in defaults.",
    "A pipe of your own that matches keys to columns by name, in any letter case.",
    "Converts each column as the classic SDK did. It does not follow new columns, and a missing key loads "
    "NULL.",
    "Snowdesk checks that it streams into this table, and leaves it as it is."};

QString explanationOf(PipeKind kind, const QList<migration::TableState>& tables)
{
    qsizetype avoidable = 0;
    for (const migration::TableState& table : tables) {
        avoidable += std::ranges::count(hazardsOf(table.evidence.shape.value_or(migration::TableShape())),
                                        true, &migration::Hazard::keptByTransform);
    }
    const QString explanation = pipeExplanations.at(size_t(kind));
    return avoidable > 0 && (kind == PipeKind::Default || kind == PipeKind::ByName)
               ? explanation + " A pipe with transforms would avoid " +
                     counted(avoidable, "silent data change") + '.'
               : explanation;
}

} // namespace

PipePane::PipePane(const MigrationContext& context)
    : PhasePane(context, migration::Phase::Pipe), m_kind(named(new QComboBox, "pipeKind", "Kind of pipe")),
      m_name(named(lineEdit("TABLE_PIPE"), "pipeName", "Pipe name")),
      m_role(named(lineEdit("Grant to none"), "pipeRole", "Writer's role")),
      m_cluster(named(new QCheckBox("Cluster at ingest time"), "pipeCluster")),
      m_save(button("savePipe", "Use this pipe", "check2")),
      m_explanation(named(paragraph({}, Tone::Neutral), "pipeExplanation")),
      m_unsaved(label("Not chosen yet", Type::Body, Tone::Warning)),
      m_sql(new SqlEditor("pipeSql", "Statements for the pipe"))
{
    m_kind->addItems({"The default pipe", "New, by column name", "New, with transforms", "An existing pipe"});
    setLayout(column({row({column({mutedLabel("Pipe"), m_kind}, 4),
                           {column({mutedLabel("Name"), m_name}, 4), 1},
                           {column({mutedLabel("Writer's role"), m_role}, 4), 1}}),
                      m_explanation,
                      {m_sql, 1},
                      row({m_cluster, Stretch(), m_unsaved, m_save})}));

    connect(m_kind, &QComboBox::activated, this, &PipePane::preview);
    connect(m_name, &QLineEdit::textEdited, this, &PipePane::preview);
    connect(m_role, &QLineEdit::textEdited, this, &PipePane::preview);
    connect(m_cluster, &QCheckBox::clicked, this, &PipePane::preview);
    connect(m_save, &QPushButton::clicked, this, [this] {
        this->context().edit([names = namesAtThisStep(), survey = this->context().watch.survey(),
                              wanted = request()](const Project& project) {
            return choosePipes(project, names, survey, wanted);
        });
    });
}

migration::PipeRequest PipePane::request() const
{
    return {PipeKind(m_kind->currentIndex()), m_name->isEnabled() ? m_name->text() : QString(),
            !m_cluster->isHidden() && m_cluster->isChecked(), m_role->text()};
}

void PipePane::refresh()
{
    const decltype(m_shown) now = {namesAtThisStep() << tables().first().name,
                                   tables().first().progress.pipe};
    if (std::exchange(m_shown, now) != now) {
        showChoice();
    }
    preview();
}

void PipePane::showChoice()
{
    const migration::TableProgress& table = tables().first().progress;
    const migration::PipeChoice choice = table.pipe.value_or(migration::PipeChoice());
    const bool single = tables().size() == 1;
    m_kind->setCurrentIndex(int(choice.kind));
    m_name->setText(single && !choice.name.isEmpty() ? sql::quoteName(choice.name) : QString());
    m_role->setText(choice.role.isEmpty() ? QString() : sql::quoteName(choice.role));
    m_cluster->setChecked(choice.clusters);
}

void PipePane::showFields()
{
    const bool editable = !namesAtThisStep().isEmpty();
    const auto kind = PipeKind(m_kind->currentIndex());
    const bool allClustered = std::ranges::all_of(tables(), [](const migration::TableState& table) {
        return table.evidence.shape && !table.evidence.shape->clusteringKey.isEmpty();
    });
    for (QWidget* field : std::initializer_list<QWidget*>{m_kind, m_role, m_cluster}) {
        field->setEnabled(editable);
    }
    m_name->setEnabled(editable && kind != PipeKind::Default && tables().size() == 1);
    m_cluster->setVisible(allClustered && (kind == PipeKind::ByName || kind == PipeKind::Transform));
    const QString table = tables().size() == 1 ? tables().first().progress.table.name : "TABLE";
    m_name->setPlaceholderText(table + (kind == PipeKind::Default ? "-STREAMING" : "_PIPE"));
}

void PipePane::preview()
{
    showFields();
    constexpr qsizetype mostPreviewed = 5;
    QStringList scripts;
    std::optional<Error> error;
    bool changes = false;
    for (const migration::TableState& state : tables()) {
        migration::TableProgress table = state.progress;
        if (table.phase == migration::Phase::Pipe && state.evidence.shape) {
            const auto choice = resolvePipe(request(), table.table, *state.evidence.shape);
            error = choice ? error : choice.error();
            table.pipe = choice ? *choice : table.pipe;
            changes = changes || table.pipe != state.progress.pipe;
        }
        if (scripts.size() < mostPreviewed) {
            const QString script = pipeScript(table);
            scripts.append(script.isEmpty() ? "-- Nothing to create or grant for " + state.name.simplified()
                                            : script);
        }
    }
    if (tables().size() > mostPreviewed) {
        scripts.append("-- Changes shows the statements of the other tables.");
    }
    m_sql->setCode(scripts.join("\n\n"));
    m_save->setEnabled(changes && !error);
    setAbridged(m_explanation, error ? error->text() : explanationOf(request().kind, tables()),
                longestGuideWord);
    m_unsaved->setVisible(changes && !error);
    setTone(m_explanation, error ? Tone::Danger : Tone::Neutral);
}

} // namespace snowdesk::ui
