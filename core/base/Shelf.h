#pragma once

#include <QByteArray>

#include <memory>

namespace snowdesk {

// Bytes that were put on a Shelf. Any thread may read them once that shelf is gone.
class Shelved {
public:
    QByteArray bytes() const;

private:
    friend class Shelf;

    std::shared_ptr<const QByteArray> m_batch;
    int m_offset = 0;
    int m_size = 0;
};

// Keeps many texts that are alike and seldom read, such as 100,000 procedures, by compressing them in
// batches.
class Shelf {
public:
    Shelf() = default;
    ~Shelf() { closeBatch(); }
    Q_DISABLE_COPY_MOVE(Shelf)

    Shelved put(QByteArrayView bytes);

private:
    void closeBatch();

    std::shared_ptr<QByteArray> m_batch;
};

} // namespace snowdesk
