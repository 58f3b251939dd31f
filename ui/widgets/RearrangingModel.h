#pragma once

#include <QAbstractTableModel>

namespace snowdesk::ui {

// A table that knows, while it signals a new layout, where each of its rows has gone.
class RearrangingModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    // -1 for a row that is no longer shown.
    virtual int rowNowOf(int formerRow) const = 0;
};

} // namespace snowdesk::ui
