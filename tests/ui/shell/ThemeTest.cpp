#include "ui/theme/Theme.h"

#include "tests/ui/support/TestWindow.h"

#include <QAction>

#include <cmath>

using namespace snowdesk;

class ThemeTest : public QObject {
    Q_OBJECT

    // As WCAG defines it.
    static double contrast(const QColor& first, const QColor& second)
    {
        const auto linear = [](double channel) {
            return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
        };
        const auto luminance = [&](const QColor& color) {
            return 0.2126 * linear(color.redF()) + 0.7152 * linear(color.greenF()) +
                   0.0722 * linear(color.blueF()) + 0.05;
        };
        return std::max(luminance(first) / luminance(second), luminance(second) / luminance(first));
    }

private slots:
    void everyTextIsReadableOnEveryBackground()
    {
        for (const ui::Colors& colors : {ui::Colors::light(), ui::Colors::dark()}) {
            const QList<QColor> texts = QList<QColor>(colors.toneTexts.begin(), colors.toneTexts.end())
                                        << colors.text;
            const QList<QColor> fills = QList<QColor>(colors.toneFills.begin(), colors.toneFills.end())
                                        << colors.window << colors.surface;
            for (const QColor& text : texts) {
                for (const QColor& fill : fills) {
                    QVERIFY2(contrast(text, fill) >= 4.5, qPrintable(text.name() + " on " + fill.name()));
                }
            }
            QVERIFY(contrast(colors.onAccent, colors.of(ui::Tone::Accent)) >= 4.5);
        }
    }

    void theMenuSwitchesTheWindow()
    {
        test::TestWindow window;
        const auto background = [&] { return window.grab().toImage().pixelColor(10, 400); };
        window.findChild<QAction*>("themeDark")->trigger();
        QTRY_COMPARE(background(), ui::Colors::dark().window);
        window.findChild<QAction*>("themeLight")->trigger();
        QTRY_COMPARE(background(), ui::Colors::light().window);
    }
};

SNOWDESK_TEST(ThemeTest);
#include "ThemeTest.moc"
