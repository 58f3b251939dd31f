#pragma once

#include "core/connector/script/Yaml.h"

#include <QStringList>

// The <% ... %> expressions of snowflake.yml. Private to this folder.
namespace snowdesk::templating {

// Fills in ctx.PATH, strings, the fn functions and the filters lower and upper, as Snowflake's CLI does. The
// shell's variables come before those under env. A text with anything else in it stays as it is.
QString filled(const QString& text, const YAML::Node& document);

// fn.concat_ids: one identifier, in quotes if a part was or if it needs them.
QString concatIds(const QStringList& parts);

// fn.sanitize_id(fn.get_username('unknown_user')) | lower, which ends the first layout's default names.
QString userSuffix();

} // namespace snowdesk::templating
