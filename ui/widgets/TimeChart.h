#pragma once

#include "ui/theme/Theme.h"

#include <QWidget>

namespace snowdesk::ui {

// One quantity over time, with both axes, and the value under the pointer beside its title. The arrow
// keys point too.
class TimeChart : public QWidget {
    Q_OBJECT

public:
    struct Point {
        qint64 at = 0;    // milliseconds since the epoch
        double value = 0; // NaN is unknown, and breaks the line
    };

    // `unit` follows each value, as in "rows/s".
    TimeChart(const QString& name, const QString& title, const QString& unit, Tone tone = Tone::Accent);

    // `points` are in order of time. The time axis runs from `from` to `to`.
    void setPoints(QList<Point> points, qint64 from, qint64 to);
    const QList<Point>& points() const { return m_points; }

    // The value under the pointer with its time, or else the latest value.
    QString readout() const;

    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void pointAt(std::optional<qreal> x);
    QRectF plotArea() const;
    QPointF positionOf(const Point& point) const;
    const Point* pointedAt() const;
    QString timeText(qint64 at) const;
    void paintAxes(QPainter& painter) const;

    QString m_title;
    QString m_unit;
    Tone m_tone;
    QList<Point> m_points;
    qint64 m_from = 0;
    qint64 m_to = 1;
    double m_top = 1;
    std::optional<qreal> m_pointerX;
};

// A line over a faint fill down to `baseline`. A point whose y is NaN breaks it.
void paintTrend(QPainter& painter, const QList<QPointF>& points, qreal baseline, Tone tone);

// "0.25", "7.5", "420", "12k", "3.4M"
QString compactNumber(double value);

} // namespace snowdesk::ui
