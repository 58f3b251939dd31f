#pragma once

#include <QStringList>

#include <optional>

namespace snowdesk {

// Where something in an account was pushed from. It is pushed with the thing, so every checkout can read it.
struct Origin {
    QString user;
    QString checkout;
    QStringList commits; // HEAD, then where it left the remote's main line, which a rebase keeps
    QString version;     // the start of snowdesk.json's digest
    qint64 savedAt = 0;  // when that version was saved, in seconds
    QString set;         // what the push set, where no checksum can show a later change

    static constexpr qsizetype idLength = 12;

    // In square brackets, on one line, and with no quotes or backslashes. Accounts hold this form.
    QString mark() const;
    // The last one in `text`.
    static std::optional<Origin> markedIn(const QString& text);
    // `text` with this mark at its end, in place of any other.
    QString marking(QString text) const;

    bool operator==(const Origin&) const = default;
};

} // namespace snowdesk
