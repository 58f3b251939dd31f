#include "core/sql/Splitter.h"

#include "core/sql/Procedure.h"
#include "tests/fuzz/Target.h"

using namespace snowdesk;

// Statements never overlap, and each goes through the procedure parser.
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    const QString text = QString::fromUtf8(QByteArrayView(data, qsizetype(size)));
    qsizetype reached = 0;
    for (const sql::Statement& statement : sql::split(text).statements) {
        require(statement.offset >= reached && statement.end <= text.size());
        reached = statement.end;
        if (const auto procedure = sql::parseProcedure(statement.text)) {
            require(sql::createsProcedure(procedure->sql()));
        }
    }
    return 0;
}
