#include "core/base/Files.h"
#include "tests/support/Test.h"

#include <cstdio>

using namespace snowdesk;

namespace {

bool hashes()
{
    return sha256Hex("abc").startsWith("ba7816bf8f01cfea");
}

// Runs after every atexit handler, when a pool's thread may still be ending.
[[gnu::destructor]] void failUnlessOpenSslIsStillThere()
{
    if (!hashes()) {
        std::fputs("FAIL!  : OpenSSL was torn down at exit\n", stderr);
        std::_Exit(1);
    }
}

} // namespace

class ExitTest : public QObject {
    Q_OBJECT

private slots:
    void openSslLastsToTheEnd() { QVERIFY(hashes()); }
};

SNOWDESK_TEST(ExitTest);
#include "ExitTest.moc"
