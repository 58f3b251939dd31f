#include "ui/theme/Theme.h"

namespace snowdesk::ui {

const Colors& Colors::light()
{
    static const Colors colors{.window = 0xF5F6F8,
                               .surface = 0xFFFFFF,
                               .border = 0xD8DCE2,
                               .hover = 0xEBEDF1,
                               .text = 0x1C2128,
                               .muted = 0x58616D,
                               .onAccent = 0xFFFFFF,
                               .toneTexts = {0x58616D, 0x0B63C5, 0x17692F, 0x855600, 0xB42323},
                               .toneFills = {0xEBEDF1, 0xDCEBFB, 0xE3F5E8, 0xFFF3D6, 0xFDE7E7}};
    return colors;
}

const Colors& Colors::dark()
{
    static const Colors colors{.window = 0x1B1E23,
                               .surface = 0x23272E,
                               .border = 0x363C46,
                               .hover = 0x2D323B,
                               .text = 0xE4E7EB,
                               .muted = 0xA3ACB8,
                               .onAccent = 0x1B1E23,
                               .toneTexts = {0xA3ACB8, 0x6CB2FF, 0x63CC7F, 0xE3B341, 0xFF8C85},
                               .toneFills = {0x2D323B, 0x223A57, 0x1E3527, 0x3A311A, 0x3F2426}};
    return colors;
}

} // namespace snowdesk::ui
