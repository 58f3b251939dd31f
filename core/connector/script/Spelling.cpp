#include "core/connector/script/Spelling.h"

#include <QStringList>

#include <numeric>

namespace snowdesk {
namespace {

// Swapping two letters is one edit.
int editsBetween(const QString& from, const QString& to)
{
    QList<int> older(to.size() + 1);
    QList<int> last(to.size() + 1);
    std::iota(last.begin(), last.end(), 0);
    for (int row = 1; row <= from.size(); ++row) {
        QList<int> next = {row};
        for (int column = 1; column <= to.size(); ++column) {
            const bool swapped =
                row > 1 && column > 1 && from[row - 1] == to[column - 2] && from[row - 2] == to[column - 1];
            const int changed =
                swapped ? older[column - 2] + 1 : last[column - 1] + int(from[row - 1] != to[column - 1]);
            next.append(std::min({changed, last[column] + 1, next.last() + 1}));
        }
        older = std::exchange(last, next);
    }
    return last.last();
}

class SpellingChecker {
public:
    SpellingChecker(QString path, bool partial) : m_path(std::move(path)), m_partial(partial) {}

    Status checkDocument(const YAML::Node& document) const
    {
        TRY(checkKeys(document, {"entities", "native_app", "env"}));
        const YAML::Node app = yaml::at(document, "native_app");
        TRY(checkKeys(app, {"name", "artifacts", "source_stage", "package", "application"}));
        TRY(checkKeys(yaml::at(app, "package"), {"name", "distribution"}));
        TRY(checkKeys(yaml::at(app, "application"), {"name"}));
        TRY(checkArtifacts(app));
        const YAML::Node entities = yaml::at(document, "entities");
        for (const auto& entry : entities.IsMap() ? entities : YAML::Node()) {
            TRY(checkEntity(yaml::text(entry.first), entry.second));
        }
        return {};
    }

private:
    Status checkWord(const YAML::Node& node, const QStringList& known) const
    {
        const QString written = yaml::text(node).left(100);
        for (const QString& word : known.contains(written) ? QStringList() : known) {
            if (editsBetween(written.toLower().trimmed(), word) <= (word.size() > 7 ? 2 : 1)) {
                return fail(written + " means nothing here.", "Write " + word + '.',
                            {m_path, yaml::line(node)});
            }
        }
        return {};
    }

    Status checkKeys(const YAML::Node& node, const QStringList& known) const
    {
        for (const auto& entry : node.IsMap() ? node : YAML::Node()) {
            TRY(checkWord(entry.first, known));
        }
        return {};
    }

    Status checkArtifacts(const YAML::Node& owner) const
    {
        const YAML::Node list = yaml::at(owner, "artifacts");
        for (const YAML::Node& item : list.IsSequence() ? list : YAML::Node()) {
            TRY(checkKeys(item, {"src", "dest", "ignore", "processors"}));
        }
        return {};
    }

    Status checkEntity(const QString& id, const YAML::Node& entity) const
    {
        static const QStringList types = {"application", "application package"};
        const YAML::Node type = yaml::at(entity, "type");
        TRY(checkKeys(entity, {"type"}));
        TRY(checkWord(type, types));
        if (types.contains(yaml::text(type))) {
            TRY(checkKeys(entity, {"identifier", "from", "artifacts", "manifest", "stage", "distribution",
                                   "meta", "enable_release_channels", "stage_subdirectory"}));
            TRY(checkKeys(yaml::at(entity, "identifier"), {"name"}));
            TRY(checkKeys(yaml::at(entity, "from"), {"target"}));
            return checkArtifacts(entity);
        }
        const bool fromPackage = !yaml::at(entity, "from.target").IsNull();
        if ((fromPackage || !yaml::at(entity, "manifest").IsNull()) && !(m_partial && type.IsNull())) {
            return fail(QString("The entity %1 would not be deployed, because of its type.").arg(id),
                        "Write type: " + types[fromPackage ? 0 : 1] + '.',
                        {m_path, yaml::line(type.IsNull() ? entity : type)});
        }
        return {};
    }

    QString m_path;
    bool m_partial;
};

} // namespace

Status checkSpelling(const YAML::Node& document, const QString& path, bool partial)
{
    return SpellingChecker(path, partial).checkDocument(document);
}

} // namespace snowdesk
