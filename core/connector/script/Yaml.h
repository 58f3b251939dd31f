#pragma once

#include "core/base/Result.h"

#include <yaml-cpp/yaml.h>

// Private to this folder. yaml-cpp throws on almost any mistake; these do not.
namespace snowdesk::yaml {

// The document's top level must be a mapping, and no mapping may repeat a key.
Result<YAML::Node> read(const QString& path);

// Follows keys separated by dots. Gives a null node where the path breaks off.
YAML::Node at(const YAML::Node& node, const QString& keys);

// Empty for anything but a scalar.
QString text(const YAML::Node& node);

int line(const YAML::Node& node);

// Lays `changes` over `base`, mapping by mapping.
void merge(YAML::Node base, const YAML::Node& changes, int depth = 0);

} // namespace snowdesk::yaml
