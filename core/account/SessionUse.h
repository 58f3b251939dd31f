#pragma once

#include <QStringView>

namespace snowdesk {

// The statements of one session share its warehouse and its transaction.
enum class SessionUse {
    Listing, // touches neither, so it can run beside anything
    Shared,  // would commit the transaction, or run on the warehouse, of a statement that is alone
    Alone    // may switch the warehouse or open a transaction
};

SessionUse sessionUseOf(QStringView statement);

} // namespace snowdesk
