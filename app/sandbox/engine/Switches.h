#pragma once

#include "app/sandbox/catalog/Object.h"

#include <QRegularExpression>

namespace snowdesk::sandbox {

// Where the sources disagree about a reply, the form that the sandbox gives.
class Variants {
public:
    bool is(const QString& name, const QString& form) const { return value(name) == form; }
    QString value(const QString& name) const;
    Status set(const QString& name, const QString& form);

private:
    Properties m_chosen;
};

// Something that goes wrong for the statements, or the pipes, whose text matches.
struct Fault {
    enum class Effect { DropBefore, DropAfter, HangBefore, HangAfter, Expire, Fail, PipeReply };

    Effect effect = Effect::Fail;
    QRegularExpression match;
    qint64 skip = 0;  // matches to let through first
    qint64 times = 1; // then how many to hit; negative for all
    Error error;      // for a pipe, `code` is the HTTP status and `sqlState` the code in the body
    int delayMs = 0;
    int retryAfter = 0;
    std::optional<QByteArray> body;
};

// Counts `text` against the faults with that effect, and gives the first that hits.
std::optional<Fault> trigger(QList<Fault>& faults, Fault::Effect effect, const QString& text);

} // namespace snowdesk::sandbox
