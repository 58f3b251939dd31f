#pragma once

#include "core/base/Async.h"
#include "core/workspace/Project.h"

#include <QAbstractItemModel>

namespace snowdesk::ui {

QString componentTitle(const QString& file);
QString languageName(const QString& language);

// The procedures in effect, under the SDK component or project file that first defines each.
class ProcedureModel : public QAbstractItemModel {
    Q_OBJECT

public:
    using QAbstractItemModel::QAbstractItemModel;

    // `search` is matched against signature, language, handler, slots, grants and source; `state` may be
    // empty.
    void list(const std::shared_ptr<const Project>& project, const QString& search, const QString& state);

    // Null for a group.
    const AppProcedure* procedureAt(const QModelIndex& index) const;
    QModelIndex indexOf(const QString& signature) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

    struct Group {
        QString title;
        QList<const AppProcedure*> procedures;
    };

private:
    std::shared_ptr<const Project> m_project; // keeps the groups' procedures alive
    QList<Group> m_groups;
    LatestJob m_job{this};
};

} // namespace snowdesk::ui
