#pragma once

#include <QStringList>

#include <rapidcheck.h>

namespace snowdesk::test {

// Text strung together from the pieces that break quoting.
inline rc::Gen<QString> awkwardText()
{
    static const QStringList pieces = {"a",  "Z",  "_",  "9",  " ",  "'",    "\"", "\\",
                                       "$",  "$$", ";",  ".",  "\n", "\r\n", "--", "/*",
                                       "*/", "é",  "表", "😀", "%1", "{",    "}",  "x41"};
    return rc::gen::map(rc::gen::container<std::vector<qsizetype>>(
                            rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, pieces.size()))),
                        [](const std::vector<qsizetype>& picks) {
                            QString text;
                            for (const qsizetype pick : picks) {
                                text += pieces[pick];
                            }
                            return text;
                        });
}

} // namespace snowdesk::test
