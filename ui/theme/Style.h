#pragma once

#include <QProxyStyle>

namespace snowdesk::ui {

// Fusion, flattened. A style sheet could do most of this, but would slow the start and every change of theme.
//
// Dynamic properties choose among a widget's looks:
//   look       of a button: primary, quiet, chip, item; of a frame: surface, card, popup, rule, banner, strip
//   tone       of a label, a card or a banner: a Tone
//   tabIndent  of a tab widget, in pixels
class Style : public QProxyStyle {
public:
    Style() : QProxyStyle("Fusion") {}

    using QProxyStyle::polish;
    void polish(QWidget* widget) override;

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override;

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override;
    QRect subElementRect(SubElement element, const QStyleOption* option,
                         const QWidget* widget) const override;
    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* returned) const override;
};

// Gives a widget the colours of its `tone` in the current theme.
void showTone(QWidget* widget);

} // namespace snowdesk::ui
