#pragma once

#include "ui/theme/Theme.h"

#include <QVariant>

#include <optional>

namespace snowdesk::ui {

// What one cell of a table or tree shows. CellDelegate paints it.
struct Cell {
    QString text;
    std::optional<Tone> tone; // of the text; Neutral mutes it
    QString pill;             // a status word: alone it starts the cell, beside text it ends it
    Tone pillTone = Tone::Neutral;
    QString detail; // a second, smaller line
    QString icon;
    Type type = Type::Body;
    bool numeric = false; // aligned right
    QString toolTip;

    static constexpr int role = Qt::UserRole;

    static Cell muted(const QString& text) { return {text, Tone::Neutral}; }
    static Cell status(const QString& word, Tone tone) { return {.pill = word, .pillTone = tone}; }

    // The answer to QAbstractItemModel::data.
    QVariant data(int dataRole) const;
};

} // namespace snowdesk::ui
