#pragma once

#include "core/base/Result.h"
#include "core/java/Class.h"

#include <memory>

struct zip;

namespace snowdesk::java {

// An open jar, for one thread. A class is unpacked only when asked for, and at most 16 MB of it.
class Jar {
public:
    static Result<Jar> open(const QString& path);

    QStringList classNames() const;
    bool contains(const QString& className) const;
    Result<Class> read(const QString& className) const;

private:
    QString m_path;
    std::shared_ptr<zip> m_archive;
};

} // namespace snowdesk::java
