#include "core/connector/script/Yaml.h"

#include "core/base/Files.h"

#include <QRegularExpression>
#include <QSet>

#include <yaml-cpp/depthguard.h>

namespace snowdesk::yaml {
namespace {

// yaml-cpp keeps the first of two equal keys, where other readers keep the last or refuse. `seen` holds the
// places already walked, which aliases lead back to.
Status refuseRepeatedKeys(const YAML::Node& node, const QString& path, QSet<int>& seen)
{
    if (node.size() == 0 || seen.contains(node.Mark().pos)) {
        return {};
    }
    seen.insert(node.Mark().pos);
    QSet<QString> keys;
    for (const auto& entry : node) {
        if (node.IsMap()) {
            const QString key = text(entry.first);
            if (keys.contains(key)) {
                return fail(key.left(100) + " is set twice.", "Keep one of the two.",
                            {path, line(entry.first)});
            }
            keys.insert(key);
        }
        TRY(refuseRepeatedKeys(node.IsMap() ? entry.second : YAML::Node(entry), path, seen));
    }
    return {};
}

} // namespace

Result<YAML::Node> read(const QString& path)
{
    static const QRegularExpression lineEnd("\r\n?"); // YAML allows a lone CR, and yaml-cpp does not
    TRY_LET(content, readText(path, megabyte));
    try {
        const YAML::Node document = YAML::Load(QString(content).replace(lineEnd, "\n").toStdString());
        if (!document.IsMap()) {
            return fail("The file holds no settings.", "Write them as key: value lines.", {path, 1});
        }
        QSet<int> seen;
        TRY(refuseRepeatedKeys(document, path, seen));
        return document;
    } catch (const YAML::DeepRecursion& error) {
        return fail(QString("The settings nest %1 levels deep, which is past the limit.").arg(error.depth()),
                    {}, {path, error.mark.line + 1});
    } catch (const YAML::Exception& error) {
        return fail("This is not valid YAML: " + QString::fromStdString(error.msg) + '.',
                    content.contains(QChar::Nbsp) || content.contains("\n\t")
                        ? "The file has tabs or no-break spaces, where YAML needs plain spaces."
                        : "Check the indentation, quotes and brackets here and just above.",
                    {path, error.mark.line + 1});
    }
}

YAML::Node at(const YAML::Node& node, const QString& keys)
{
    const YAML::Node child = node.IsMap() ? node[keys.section('.', 0, 0).toStdString()] : YAML::Node();
    if (!child.IsDefined()) {
        return {};
    }
    return keys.contains('.') ? at(child, keys.section('.', 1)) : child;
}

QString text(const YAML::Node& node)
{
    return node.IsScalar() ? QString::fromStdString(node.Scalar()) : QString();
}

int line(const YAML::Node& node)
{
    return node.Mark().line + 1;
}

void merge(YAML::Node base, const YAML::Node& changes, int depth)
{
    // An alias can make a mapping contain itself.
    constexpr int deepestSetting = 6;
    for (const auto& change : changes) {
        const std::string key = text(change.first).toStdString();
        if (change.second.IsMap() && base[key].IsMap() && depth < deepestSetting) {
            merge(base[key], change.second, depth + 1);
        } else {
            base[key] = change.second;
        }
    }
}

} // namespace snowdesk::yaml
