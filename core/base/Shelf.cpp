#include "core/base/Shelf.h"

#include "core/base/Files.h"

namespace snowdesk {

QByteArray Shelved::bytes() const
{
    return qUncompress(*m_batch).sliced(m_offset, m_size);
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
