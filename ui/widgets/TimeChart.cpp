#include "ui/widgets/TimeChart.h"

#include "core/base/Text.h"

#include <QDateTime>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace snowdesk::ui {
namespace {

// The least of 1, 2, 4, 6, 10, 20 and so on that holds `value`, so that its half is round too.
double roundCeiling(double value)
{
    if (value <= 0) {
        return 1;
    }
    const double magnitude = std::pow(10, std::floor(std::log10(value)));
    for (const int step : {1, 2, 4, 6}) {
        if (value <= step * magnitude) {
            return step * magnitude;
        }
    }
    return 10 * magnitude;
}

void paintStretch(QPainter& painter, const QPolygonF& line, qreal baseline, Tone tone)
{
    QColor fill = colors().of(tone);
    fill.setAlphaF(0.12F);
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawPolygon(QPolygonF(line)
                        << QPointF(line.last().x(), baseline) << QPointF(line.first().x(), baseline));
    painter.setPen(
        QPen(colors().of(tone), line.size() == 1 ? 3 : 1.4, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    line.size() == 1 ? painter.drawPoint(line.first()) : painter.drawPolyline(line);
}

} // namespace

TimeChart::TimeChart(const QString& name, const QString& title, const QString& unit, Tone tone)
    : m_title(title), m_unit(unit), m_tone(tone)
{
    setObjectName(name);
    setAccessibleName(title);
    setFont(ui::font(Type::Small));
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
    setMinimumHeight(9 * fontMetrics().height() / 2);
}

void TimeChart::setPoints(QList<Point> points, qint64 from, qint64 to)
{
    points.removeIf([&](const Point& point) { return point.at < from || point.at > to; });
    m_points = std::move(points);
    m_from = from;
    m_to = std::max(to, from + 1);
    double highest = 0;
    for (const Point& point : std::as_const(m_points)) {
        highest = std::fmax(highest, point.value);
    }
    m_top = roundCeiling(highest);
    setAccessibleDescription(readout());
    update();
}

QString TimeChart::readout() const
{
    const Point* pointed = pointedAt();
    if (m_points.isEmpty()) {
        return "no data";
    }
    const double value = (pointed ? *pointed : m_points.last()).value;
    const QString number = value >= 100 ? grouped(qRound64(value)) : compactNumber(value);
    return (std::isnan(value) ? "unknown" : number + ' ' + m_unit) +
           (pointed ? " at " + timeText(pointed->at) : QString());
}

QSize TimeChart::sizeHint() const
{
    return {280, minimumHeight()};
}

void TimeChart::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    paintAxes(painter);
    painter.setPen(colors().text);
    painter.drawText(rect(), Qt::AlignTop | Qt::AlignLeft, m_title);
    painter.drawText(rect(), Qt::AlignTop | Qt::AlignRight, readout());

    const QRectF area = plotArea();
    if (hasFocus()) {
        painter.setPen(colors().of(Tone::Accent));
        painter.drawRect(area);
    }
    QList<QPointF> positions;
    for (const Point& point : std::as_const(m_points)) {
        positions.append(positionOf(point));
    }
    paintTrend(painter, positions, area.bottom(), m_tone);
    if (const Point* pointed = pointedAt(); pointed && !std::isnan(pointed->value)) {
        const QPointF position = positionOf(*pointed);
        painter.setPen(QPen(colors().muted, 1, Qt::DotLine));
        painter.drawLine(QLineF(position.x(), area.top(), position.x(), area.bottom()));
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(colors().of(m_tone), 6, Qt::SolidLine, Qt::RoundCap));
        painter.drawPoint(position);
    }
}

void TimeChart::mouseMoveEvent(QMouseEvent* event)
{
    pointAt(event->position().x());
}

void TimeChart::leaveEvent(QEvent* /*event*/)
{
    pointAt({});
}

void TimeChart::keyPressEvent(QKeyEvent* event)
{
    if (m_points.isEmpty() || (event->key() != Qt::Key_Left && event->key() != Qt::Key_Right)) {
        return QWidget::keyPressEvent(event);
    }
    const Point* pointed = pointedAt();
    const qsizetype last = m_points.size() - 1;
    const qsizetype step = event->key() == Qt::Key_Left ? -1 : 1;
    const qsizetype index = pointed ? pointed - m_points.constData() + step : last;
    pointAt(positionOf(m_points.at(std::clamp<qsizetype>(index, 0, last))).x());
}

void TimeChart::focusOutEvent(QFocusEvent* /*event*/)
{
    pointAt({});
}

void TimeChart::pointAt(std::optional<qreal> x)
{
    m_pointerX = x;
    setAccessibleDescription(readout());
    update();
}

QRectF TimeChart::plotArea() const
{
    const int line = fontMetrics().height();
    return rect().adjusted(fontMetrics().horizontalAdvance("0000k"), line + 10, -3, -line - 4);
}

QPointF TimeChart::positionOf(const Point& point) const
{
    const QRectF area = plotArea();
    return {area.left() + area.width() * double(point.at - m_from) / double(m_to - m_from),
            area.bottom() - area.height() * point.value / m_top};
}

const TimeChart::Point* TimeChart::pointedAt() const
{
    if (!m_pointerX || m_points.isEmpty()) {
        return nullptr;
    }
    return &*std::ranges::min_element(
        m_points, {}, [this](const Point& point) { return std::abs(positionOf(point).x() - *m_pointerX); });
}

QString TimeChart::timeText(qint64 at) const
{
    const std::chrono::milliseconds span(m_to - m_from);
    const char* withinADay = span < std::chrono::minutes(30) ? "HH:mm:ss" : "HH:mm";
    return QDateTime::fromMSecsSinceEpoch(at).toString(span < std::chrono::hours(20) ? withinADay
                                                                                     : "d MMM HH:mm");
}

void TimeChart::paintAxes(QPainter& painter) const
{
    const QRectF area = plotArea();
    const int line = fontMetrics().height();
    for (const double share : {0.0, 0.5, 1.0}) {
        const qreal y = area.bottom() - share * area.height();
        painter.setPen(share == 0 ? colors().border : colors().hover);
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        painter.setPen(colors().muted);
        painter.drawText(QRectF(0, y - line / 2.0, area.left() - 6, line), Qt::AlignRight,
                         compactNumber(share * m_top));
    }
    const QRectF below(area.left(), area.bottom() + 4, area.width(), line);
    painter.drawText(below, Qt::AlignLeft, timeText(m_from));
    painter.drawText(below, Qt::AlignRight, timeText(m_to));
    if (const QString middle = timeText(std::midpoint(m_from, m_to));
        area.width() > 4 * fontMetrics().horizontalAdvance(middle)) {
        painter.drawText(below, Qt::AlignHCenter, middle);
    }
}

void paintTrend(QPainter& painter, const QList<QPointF>& points, qreal baseline, Tone tone)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const auto unknown = [](const QPointF& point) { return std::isnan(point.y()); };
    for (auto start = points.begin();
         (start = std::find_if_not(start, points.end(), unknown)) != points.end();) {
        const auto end = std::find_if(start, points.end(), unknown);
        paintStretch(painter, QList<QPointF>(start, end), baseline, tone);
        start = end;
    }
    painter.restore();
}

QString compactNumber(double value)
{
    for (const char* suffix : {"", "k", "M", "G"}) {
        if (value < 999.5) {
            return (value < 10 ? QString::number(value, 'g', 2) : QString::number(qRound(value))) + suffix;
        }
        value /= 1000;
    }
    return QString::number(value, 'g', 3) + 'T';
}

} // namespace snowdesk::ui
