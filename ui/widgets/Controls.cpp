#include "ui/widgets/Controls.h"

#include "ui/theme/Style.h"
#include "ui/widgets/Layout.h"

#include <QButtonGroup>
#include <QEvent>
#include <QPainter>

namespace snowdesk::ui {
namespace {

QLabel* dressLabel(QLabel* target, Type type, std::optional<Tone> tone)
{
    target->setTextFormat(Qt::PlainText);
    target->setFont(font(type));
    setTone(target, tone);
    return target;
}

QPushButton* buttonWithLook(const QString& name, const QString& text, const QIcon& glyph, const char* look)
{
    auto* created = named(new QPushButton(glyph, text), name);
    created->setProperty("look", look);
    created->setIconSize({14, 14});
    created->setFocusPolicy(Qt::TabFocus);
    created->setAutoDefault(false);
    return created;
}

} // namespace

QLabel* label(const QString& text, Type type, std::optional<Tone> tone)
{
    return dressLabel(new QLabel(text), type, tone);
}

QLabel* mutedLabel(const QString& text, Type type)
{
    return label(text, type, Tone::Neutral);
}

QLabel* paragraph(const QString& text, std::optional<Tone> tone)
{
    QLabel* wrapping = label(text, Type::Body, tone);
    wrapping->setWordWrap(true);
    wrapping->setTextInteractionFlags(Qt::TextSelectableByMouse);
    wrapping->setMinimumWidth(1); // or one long name would widen the window
    return wrapping;
}

void setTone(QWidget* widget, std::optional<Tone> tone)
{
    const QVariant value = tone ? QVariant(int(*tone)) : QVariant();
    if (widget->property("tone") != value) {
        widget->setProperty("tone", value);
        showTone(widget);
    }
}

ElidedLabel::ElidedLabel(Type type, std::optional<Tone> tone)
{
    dressLabel(this, type, tone);
    setMinimumWidth(1);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter(this).drawText(contentsRect(), int(alignment()) | Qt::TextSingleLine,
                            fontMetrics().elidedText(text(), Qt::ElideMiddle, contentsRect().width()));
}

bool ElidedLabel::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip) {
        setToolTip(fontMetrics().horizontalAdvance(text()) > width() ? plainToolTip(text()) : QString());
    }
    return QLabel::event(event);
}

QPushButton* button(const QString& name, const QString& text, const QString& iconName)
{
    return buttonWithLook(name, text, iconName.isEmpty() ? QIcon() : icon(iconName), "");
}

QPushButton* primaryButton(const QString& name, const QString& text, const QString& iconName)
{
    QPushButton* created =
        buttonWithLook(name, text, iconName.isEmpty() ? QIcon() : iconOnAccent(iconName), "primary");
    created->setFont(font(Type::Strong));
    return created;
}

QPushButton* iconButton(const QString& name, const QString& description, const QString& iconName)
{
    QPushButton* created = buttonWithLook(name, {}, icon(iconName), "quiet");
    created->setToolTip(description);
    created->setAccessibleName(description);
    return created;
}

QPushButton* chip(const QString& name, const QString& text)
{
    QPushButton* created = buttonWithLook(name, text, {}, "chip");
    created->setCheckable(true);
    created->setAutoExclusive(true);
    return created;
}

QBoxLayout* chipRow(QButtonGroup* group, const QString& prefix, const QStringList& titles, int spacing)
{
    QBoxLayout* chips = row({}, spacing);
    for (const QString& title : titles) {
        QPushButton* choice = chip(prefix + title, title);
        group->addButton(choice, chips->count());
        chips->addWidget(choice);
    }
    chips->addStretch();
    group->button(0)->setChecked(true);
    return chips;
}

QLineEdit* lineEdit(const QString& placeholder, const QString& text)
{
    auto* field = new QLineEdit(text);
    field->setPlaceholderText(placeholder);
    return field;
}

QLineEdit* searchField(const QString& name, const QString& placeholder)
{
    QLineEdit* field = named(lineEdit(placeholder), name, placeholder);
    field->addAction(icon("search"), QLineEdit::LeadingPosition);
    field->setFixedWidth(240);
    return field;
}

QString plainToolTip(const QString& text)
{
    return text.isEmpty() ? text
                          : "<p style='white-space:pre-wrap'>" + text.left(2000).toHtmlEscaped() + "</p>";
}

QString withoutMnemonics(QString text)
{
    return text.replace('&', "&&");
}

} // namespace snowdesk::ui
