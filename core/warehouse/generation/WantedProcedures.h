#pragma once

#include "core/warehouse/generation/Generation.h"
#include "core/warehouse/generation/Outline.h"

namespace snowdesk {

// Equal for texts that differ only in the white space around them.
using TextDigest = std::array<char, 32>;
TextDigest digestOfText(QStringView text);

// What plans, checks and out-of-date marks need of a generated procedure. Its text is not kept.
struct ProcedureSummary {
    QString signature;
    std::optional<Diagnostic> problem; // why it cannot be generated; the rest is then empty
    Outline outline;
    QString purpose;
    TextDigest body{};
    QString file; // inside the folder of generated files
    TextDigest fileText{};
    std::shared_ptr<const WrittenNames> names; // null for the many that keep to their table's database
};

// One for each row, and null where it has no procedure. They last as long as their WantedProcedures.
using ProcedureSummaries = QList<const ProcedureSummary*>;

// A project's objects and the procedures that it generates for them. Any thread may use it.
class WantedProcedures {
public:
    WantedProcedures() = default;
    // Shares with `earlier` the summaries that come out the same, whether or not they are made yet.
    WantedProcedures(ProjectFile project, const Catalog& catalog, Environment environment,
                     const WantedProcedures& earlier);

    bool isOf(const ProjectFile& project, const Catalog& catalog, const Environment& environment) const;

    const ProjectFile& project() const { return m_project; }
    const Environment& environment() const { return m_environment; }
    const QList<ObjectRow>& rows() const { return m_rows; }

    // Generates, on every core, the procedures that have no summary yet.
    Result<ProcedureSummaries> summaries(const std::stop_token& stop = {}) const;

private:
    struct Pending;

    bool revise(const WantedProcedures& earlier);
    void shareSummaries(const WantedProcedures& earlier, bool sameRulesAndCatalog);

    ProjectFile m_project;
    QList<CatalogObject> m_catalogObjects;
    Environment m_environment;
    QList<ObjectRow> m_rows;
    QList<std::shared_ptr<Pending>> m_pending;
    ProcedureSummaries m_summaries;
    QList<qsizetype> m_unmade; // the rows that had no summary when this was made
};

} // namespace snowdesk
