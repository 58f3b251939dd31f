#include "ui/widgets/SqlHighlighter.h"

#include "core/sql/Lexer.h"
#include "ui/theme/Theme.h"

#include <QPlainTextEdit>
#include <QScrollBar>
#include <QSet>

#include <optional>

namespace snowdesk::ui {
namespace {

// What a line can leave open. The index is the block state.
const QStringList openers = {"", "'", "\"", "/* "};

constexpr int linesInView = 150;

bool isKeyword(QStringView word)
{
    static const QSet<QString> keywords(sqlKeywords().begin(), sqlKeywords().end());
    return keywords.contains(word.toString().toUpper());
}

std::optional<Tone> toneOf(const sql::Token& token)
{
    switch (token.kind) {
    case sql::TokenKind::Word:
        return isKeyword(token.text) ? std::optional(Tone::Accent) : std::nullopt;
    case sql::TokenKind::String:
    case sql::TokenKind::Path:
        return Tone::Success;
    case sql::TokenKind::Number:
        return Tone::Warning;
    case sql::TokenKind::Comment:
        return Tone::Neutral;
    default:
        return std::nullopt;
    }
}

} // namespace

const QStringList& sqlKeywords()
{
    static const QStringList words = QString("ALTER AND APPLICATION AS BEGIN BETWEEN BY CALL CALLER CASE "
                                             "COMMIT COPY CREATE DECLARE DEFAULT DELETE DESC "
                                             "DISTINCT DO DROP ELSE ELSEIF END EXCEPTION EXECUTE EXISTS "
                                             "FALSE FOR FROM GRANT GRANTS GROUP HANDLER HAVING IF "
                                             "IMMEDIATE IMPORTS IN INSERT INTO IS JOIN LANGUAGE LEFT LET "
                                             "LIKE LOOP MATCHED MERGE NOT NULL ON OR ORDER OTHER OVER "
                                             "OWNER PACKAGES PARTITION PIPE PROCEDURE PUT QUALIFY RAISE "
                                             "REPLACE RESUME RETURN RETURNS ROLE ROLLBACK "
                                             "RUNTIME_VERSION SELECT SET SUSPEND TABLE TASK THEN TO "
                                             "TRANSACTION TRUE UNION UPDATE UPGRADE USAGE USE USING "
                                             "VALUES WAREHOUSE WHEN WHERE WHILE WITH")
                                         .split(' ');
    return words;
}

SqlHighlighter::SqlHighlighter(QPlainTextEdit* editor)
    : QSyntaxHighlighter(editor->document()), m_editor(editor)
{
    connect(&Theme::instance(), &Theme::changed, this, &QSyntaxHighlighter::rehighlight);
    connect(editor->verticalScrollBar(), &QScrollBar::valueChanged, this, &SqlHighlighter::colourLinesInView,
            Qt::QueuedConnection);
}

void SqlHighlighter::colourLinesInView()
{
    QTextBlock block = m_editor->cursorForPosition({0, 0}).block();
    m_firstInView = block.blockNumber();
    // Colours are no edit, so nobody is told of one.
    const QSignalBlocker quiet(m_editor);
    for (int line = 0; line < linesInView && block.isValid(); ++line, block = block.next()) {
        if (block.layout()->formats().isEmpty()) {
            rehighlightBlock(block);
        }
    }
}

void SqlHighlighter::highlightBlock(const QString& text)
{
    // A $$ body is code too, so its markers are blanked and its inside is coloured.
    const QString opener = openers.value(previousBlockState());
    const QString line = opener + QString(text).replace("$$", "  ");
    setCurrentBlockState(0);
    const int fromTop = currentBlock().blockNumber() - m_firstInView;
    const bool inView = fromTop >= 0 && fromTop < linesInView;
    sql::Lexer lexer(line);
    for (sql::Token token = lexer.next(); token.kind != sql::TokenKind::End; token = lexer.next()) {
        if (const auto tone = inView ? toneOf(token) : std::nullopt) {
            const qsizetype begin = std::max(token.offset, opener.size());
            setFormat(int(begin - opener.size()), int(token.end() - begin), colors().of(*tone));
        }
        if (!token.closed) {
            setCurrentBlockState(int(openers.indexOf(
                token.kind == sql::TokenKind::Comment ? "/* " : token.text.left(1).toString())));
        }
    }
}

} // namespace snowdesk::ui
