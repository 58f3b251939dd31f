#include "ui/widgets/Cell.h"

#include "ui/widgets/Controls.h"

namespace snowdesk::ui {

QVariant Cell::data(int dataRole) const
{
    switch (dataRole) {
    case role:
        return QVariant::fromValue(*this);
    case Qt::DisplayRole:
        return text.isEmpty() ? pill : text;
    case Qt::AccessibleTextRole:
        return QStringList{text, pill, detail}.join(' ').simplified();
    case Qt::ToolTipRole:
        return plainToolTip(toolTip.isEmpty() ? QString(text + '\n' + detail).trimmed() : toolTip);
    default:
        return {};
    }
}

} // namespace snowdesk::ui
