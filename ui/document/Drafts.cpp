#include "ui/document/Drafts.h"

#include "core/base/Files.h"
#include "core/checkout/Checkout.h"

#include <QDataStream>
#include <QDir>
#include <QLockFile>

namespace snowdesk::ui {
namespace {

constexpr auto draftsLayout = QDataStream::Qt_6_0;

QMap<QString, QString> readDrafts(const QString& path)
{
    QDataStream stream(readFile(path, 256 * megabyte).value_or(QByteArray()));
    stream.setVersion(draftsLayout);
    QMap<QString, QString> texts;
    stream >> texts;
    return texts;
}

void writeDrafts(const QString& path, const QMap<QString, QString>& texts)
{
    if (texts.isEmpty()) {
        QFile::remove(path);
        return;
    }
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setVersion(draftsLayout);
    stream << texts;
    if (const Status written = writeFile(path, bytes); !written) {
        qWarning("%s", qUtf8Printable(written.error().text()));
    }
}

// Another window may have the project open, so only the texts that this one changed are replaced.
void mergeDrafts(const QString& path, const QMap<QString, QString>& texts, const QSet<QString>& changed)
{
    QDir().mkpath(QFileInfo(path).path());
    QLockFile lock(path + ".lock");
    lock.lock();
    QMap<QString, QString> merged = readDrafts(path);
    for (const QString& key : changed) {
        if (texts.contains(key)) {
            merged.insert(key, texts.value(key));
        } else {
            merged.remove(key);
        }
    }
    writeDrafts(path, merged);
}

} // namespace

Drafts::Drafts(const ProjectDocument& project, const QString& kind)
{
    m_disk.setMaxThreadCount(1);
    m_storeSoon.setSingleShot(true);
    m_storeSoon.setInterval(500);
    m_storeSoon.callOnTimeout(this, &Drafts::store);
    const auto follow = [this, &project, kind] { restore(project.current()->root, kind); };
    connect(&project, &ProjectDocument::opened, this, follow);
    follow();
}

void Drafts::restore(const QString& root, const QString& kind)
{
    store();
    m_texts.clear();
    m_path = std::make_shared<QString>();
    m_disk.start([this, root, kind, path = m_path] {
        const auto checkout = Checkout::open(root);
        *path = dataPath("drafts/" + projectKey(checkout ? checkout->key() : root) + '-' + kind);
        QMetaObject::invokeMethod(this, [this, path, kept = readDrafts(*path)]() mutable {
            if (path == m_path && !kept.isEmpty()) {
                kept.insert(m_texts);
                m_texts = kept;
                emit restored();
            }
        });
    });
}

Drafts::~Drafts()
{
    store();
    m_disk.waitForDone();
}

void Drafts::insert(const QString& key, const QString& text)
{
    m_texts.insert(key, text);
    storeSoon(key);
}

void Drafts::remove(const QString& key)
{
    if (m_texts.remove(key) > 0) {
        storeSoon(key);
    }
}

void Drafts::storeSoon(const QString& key)
{
    m_changed.insert(key);
    if (!m_storeSoon.isActive()) {
        m_storeSoon.start();
    }
}

void Drafts::store()
{
    m_storeSoon.stop();
    if (!m_changed.isEmpty()) {
        m_disk.start([path = m_path, texts = m_texts, changed = std::exchange(m_changed, {})] {
            mergeDrafts(*path, texts, changed);
        });
    }
}

} // namespace snowdesk::ui
