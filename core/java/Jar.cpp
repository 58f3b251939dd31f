#include "core/java/Jar.h"

#include "core/base/Files.h"
#include "core/java/ClassFile.h"

#include <QFile>

#include <zip.h>

namespace snowdesk::java {
namespace {

constexpr QStringView classSuffix = u".class";

QByteArray entryName(QString className)
{
    return className.replace('.', '/').append(classSuffix).toUtf8();
}

} // namespace

Result<Jar> Jar::open(const QString& path)
{
    zip_t* archive = zip_open(QFile::encodeName(path), ZIP_RDONLY, nullptr);
    if (!archive) {
        return fail("The file cannot be read as a jar.", "Build it again.", {path});
    }
    Jar jar;
    jar.m_path = path;
    jar.m_archive.reset(archive, zip_discard);
    return jar;
}

QStringList Jar::classNames() const
{
    QStringList names;
    for (zip_int64_t index = 0; index < zip_get_num_entries(m_archive.get(), 0); ++index) {
        const QString entry = QString::fromUtf8(zip_get_name(m_archive.get(), index, 0));
        if (entry.endsWith(classSuffix)) {
            names.append(entry.chopped(classSuffix.size()).replace('/', '.'));
        }
    }
    return names;
}

bool Jar::contains(const QString& className) const
{
    return zip_name_locate(m_archive.get(), entryName(className), 0) >= 0;
}

Result<Class> Jar::read(const QString& className) const
{
    const QByteArray name = entryName(className);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> entry(zip_fopen(m_archive.get(), name, 0),
                                                                  zip_fclose);
    zip_stat_t facts;
    if (!entry || zip_stat(m_archive.get(), name, 0, &facts) != 0) {
        return fail(className + " is missing from the jar, or cannot be unpacked.", {}, {m_path});
    }
    if (facts.size > 16 * megabyte) {
        return fail(className + " is larger than the limit of 16 MB.", {}, {m_path});
    }
    QByteArray bytes(qsizetype(facts.size), Qt::Uninitialized);
    bytes.truncate(zip_fread(entry.get(), bytes.data(), facts.size));
    Result<Class> read = readClassFile(bytes);
    return read ? read : fail(className + ": " + read.error().message, "Build it again.", {m_path});
}

} // namespace snowdesk::java
