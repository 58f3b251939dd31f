#include "ui/widgets/CodeView.h"

#include "ui/theme/Theme.h"
#include "ui/widgets/FindBar.h"

#include <QPainter>
#include <QTextBlock>

namespace snowdesk::ui {

CodeView::CodeView(const QString& name, const QString& description) : m_gutter(new QWidget(this))
{
    setObjectName(name);
    setAccessibleName(description);
    setFont(ui::font(Type::Code));
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setLineWrapMode(NoWrap);
    setTabStopDistance(4 * fontMetrics().horizontalAdvance(' '));
    document()->setDocumentMargin(6);
    m_gutter->installEventFilter(this);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeView::fitGutter);
    connect(this, &QPlainTextEdit::updateRequest, m_gutter, qOverload<>(&QWidget::update));
}

void CodeView::setCode(const QString& text)
{
    if (text != code()) {
        setPlainText(text);
    }
}

QString CodeView::code() const
{
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

int CodeView::gutterCharacters() const
{
    return std::max(2, int(QString::number(blockCount()).size()));
}

void CodeView::fitGutter()
{
    const int width = gutterCharacters() * fontMetrics().horizontalAdvance('0') + 14;
    setViewportMargins(width, 0, 0, 0);
    m_gutter->setGeometry(contentsRect().left(), contentsRect().top(), width, viewport()->height());
}

bool CodeView::event(QEvent* event)
{
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!isKey || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Find)) {
        return QPlainTextEdit::event(event);
    }
    // Accepting the override keeps the page's own Ctrl+F away.
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        auto* bar = findChild<FindBar*>();
        (bar ? bar : new FindBar(this))->open();
    }
    return true;
}

void CodeView::paintEvent(QPaintEvent* event)
{
    paintLines(viewport());
    QPlainTextEdit::paintEvent(event);
}

void CodeView::resizeEvent(QResizeEvent* event)
{
    QPlainTextEdit::resizeEvent(event);
    // A margin changed during a resize would leave wrapped lines at the old width.
    QMetaObject::invokeMethod(this, &CodeView::fitGutter, Qt::QueuedConnection);
}

bool CodeView::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Paint && watched == m_gutter) {
        paintLines(m_gutter);
    }
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeView::paintLines(QWidget* target)
{
    QPainter painter(target);
    painter.setFont(font());
    painter.setPen(colors().muted);
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > target->height()) {
            break;
        }
        const QRectF band(0, line.top(), target->width(), block.layout()->boundingRect().height());
        if (const QColor fill = lineFill(block.blockNumber()); fill.isValid()) {
            painter.fillRect(band, fill);
        }
        if (target == m_gutter) {
            painter.drawText(band.adjusted(0, 0, -6, 0), Qt::AlignRight | Qt::AlignTop,
                             gutterText(block.blockNumber()));
        }
    }
}

} // namespace snowdesk::ui
