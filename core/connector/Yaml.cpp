#include "core/connector/Yaml.h"

#include "core/base/Files.h"

#include <QStringList>

namespace snowdesk::yaml {

Result<YAML::Node> read(const QString& path)
{
    TRY_LET(content, readText(path, megabyte));
    try {
        const YAML::Node document = YAML::Load(content.toStdString());
        if (!document.IsMap()) {
            return fail("The file holds no settings.", "Write them as key: value lines.", {path, 1});
        }
        return document;
    } catch (const YAML::Exception& error) {
        return fail("This is not valid YAML: " + QString::fromStdString(error.msg) + '.',
                    "Check the indentation, quotes and brackets here and just above.",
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
