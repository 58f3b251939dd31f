#include "core/java/Source.h"
#include "tests/fuzz/Target.h"

using namespace snowdesk;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    const QString text = QString::fromUtf8(QByteArrayView(data, qsizetype(size)));
    const java::Tokens tokens = java::tokenize(text);
    for (const java::Class& declared : java::declaredClasses(tokens)) {
        for (const java::Method& method : declared.methods) {
            require(method.firstToken < method.lastToken && method.lastToken < tokens.size());
        }
    }
    return 0;
}
