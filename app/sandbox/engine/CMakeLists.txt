snowdesk_library(sandbox_engine PUBLIC sandbox_catalog PRIVATE yaml-cpp
                 PRECOMPILE <QDateTime> <QDir> <QHash> <QRegularExpression> <nlohmann/json.hpp>)
