#include "core/base/Diff.h"

#include "core/base/Text.h"

#include <QRegularExpression>

#include <dtl/dtl.hpp>

#include <algorithm>

namespace snowdesk {
namespace {

using LineKind = DiffLine::Kind;
using Pieces = std::vector<QStringView>;

std::vector<std::pair<QStringView, dtl::elemInfo>> editScript(const Pieces& before, const Pieces& after)
{
    dtl::Diff<QStringView, Pieces> diff(before, after);
    diff.compose();
    return diff.getSes().getSequence();
}

Pieces linesOf(const QString& text)
{
    static const QRegularExpression lineEnd("\r\n|[\n\r\\x{2029}]");
    QList<QStringView> lines = QStringView(text).split(lineEnd);
    if (lines.last().isEmpty()) {
        lines.removeLast();
    }
    return {lines.begin(), lines.end()};
}

Pieces wordsOf(QStringView line)
{
    const auto inWord = [](QChar c) { return c.isLetterOrNumber() || c == '_' || c.isSurrogate(); };
    Pieces words;
    for (qsizetype begin = 0, end = 1; begin < line.size(); begin = end++) {
        while (end < line.size() && inWord(line[begin]) && inWord(line[end])) {
            ++end;
        }
        words.push_back(line.sliced(begin, end - begin));
    }
    return words;
}

void markChangedWords(DiffLine& removed, DiffLine& added)
{
    constexpr qsizetype longestCompared = 2000;
    if (removed.text.size() > longestCompared || added.text.size() > longestCompared) {
        return;
    }
    qsizetype shared = 0;
    for (const auto& [word, edit] : editScript(wordsOf(removed.text), wordsOf(added.text))) {
        if (edit.type == dtl::SES_COMMON) {
            shared += word.trimmed().size();
        } else {
            DiffLine& line = edit.type == dtl::SES_ADD ? added : removed;
            line.changedWords.append({int(word.data() - line.text.constData()), int(word.size())});
        }
    }
    // Lines with little in common are not versions of each other, and emphasis would be noise.
    if (shared * 3 < added.text.trimmed().size()) {
        removed.changedWords.clear();
        added.changedWords.clear();
    }
}

// Puts a run's removed lines before its added ones, and pairs them off.
void arrangeRun(QList<DiffLine>::iterator begin, QList<DiffLine>::iterator end)
{
    const auto firstAdded = std::stable_partition(
        begin, end, [](const DiffLine& line) { return line.kind == LineKind::Removed; });
    for (auto removed = begin, added = firstAdded; removed != firstAdded && added != end;
         ++removed, ++added) {
        markChangedWords(*removed, *added);
    }
}

} // namespace

QList<DiffLine> diffLines(const QString& before, const QString& after)
{
    QList<DiffLine> all;
    int oldNumber = 0;
    int newNumber = 0;
    for (const auto& [line, edit] : editScript(linesOf(before), linesOf(after))) {
        oldNumber += edit.type == dtl::SES_ADD ? 0 : 1;
        newNumber += edit.type == dtl::SES_DELETE ? 0 : 1;
        if (edit.type == dtl::SES_DELETE) {
            all.append({LineKind::Removed, line.toString(), oldNumber});
        } else {
            all.append(
                {edit.type == dtl::SES_ADD ? LineKind::Added : LineKind::Same, line.toString(), newNumber});
        }
    }

    constexpr qsizetype context = 4;
    QList<DiffLine> shown;
    for (auto begin = all.begin(); begin != all.end();) {
        const bool same = begin->kind == LineKind::Same;
        const auto end = std::find_if(
            begin, all.end(), [&](const DiffLine& line) { return (line.kind == LineKind::Same) != same; });
        const qsizetype head = begin == all.begin() ? 0 : context;
        const qsizetype tail = end == all.end() ? 0 : context;
        if (!same) {
            arrangeRun(begin, end);
        } else if (const qsizetype skipped = end - begin - head - tail; skipped > context) {
            std::move(begin, begin + head, std::back_inserter(shown));
            shown.append({LineKind::Skipped, counted(skipped, "unchanged line")});
            begin = end - tail;
        }
        std::move(begin, end, std::back_inserter(shown));
        begin = end;
    }
    return shown;
}

} // namespace snowdesk
