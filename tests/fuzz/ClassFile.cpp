#include "core/java/ClassFile.h"

#include "tests/fuzz/Target.h"

using namespace snowdesk;

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    const auto read = java::readClassFile(QByteArrayView(data, qsizetype(size)).toByteArray());
    require(read ? !read->name.isEmpty() : !read.error().message.isEmpty());
    return 0;
}
