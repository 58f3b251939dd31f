#include "core/base/Shelf.h"

#include "core/base/Files.h"

#include <mutex>

namespace snowdesk {

QByteArray Shelved::bytes() const
{
    // Neighbours are mostly read one after another, by whichever threads.
    static std::mutex mutex;
    static std::shared_ptr<const QByteArray> openBatch;
    static QByteArray opened;
    const std::scoped_lock lock(mutex);
    if (std::exchange(openBatch, m_batch) != m_batch) {
        opened = qUncompress(*m_batch);
    }
    return {opened.constData() + m_offset, m_size};
}

Shelved Shelf::put(QByteArrayView bytes)
{
    constexpr qsizetype batchSize = 128'000;
    if (!m_batch || m_batch->size() >= batchSize) {
        closeBatch();
        m_batch = std::make_shared<QByteArray>();
    }
    Shelved shelved;
    shelved.m_batch = m_batch;
    shelved.m_offset = int(m_batch->size());
    shelved.m_size = int(bytes.size());
    m_batch->append(bytes);
    return shelved;
}

void Shelf::closeBatch()
{
    if (m_batch) {
        *m_batch = compressed(*m_batch);
    }
}

} // namespace snowdesk
