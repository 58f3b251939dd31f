#pragma once

#include <QWidget>

class QFormLayout;
class QLabel;

namespace snowdesk::ui {

// Labelled values, one to a line.
class FactList : public QWidget {
    Q_OBJECT

public:
    explicit FactList(const QString& name);

    // Facts with no value are left out.
    void setFacts(QList<std::pair<QString, QString>> facts);
    QString value(const QString& name) const;

private:
    QLabel* labelAt(int line, bool name) const;

    QFormLayout* m_form;
};

} // namespace snowdesk::ui
