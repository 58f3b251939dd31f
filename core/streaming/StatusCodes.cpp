#include "core/streaming/StatusCodes.h"

#include <QList>

namespace snowdesk::streaming {

CodeExplanation explainCode(const QString& code)
{
    static const QString replay = "Have the writer reopen the channel and resend what follows the offset.";
    // By prefix, since several codes have more than one spelling. The first match wins.
    static const QList<std::pair<QString, CodeExplanation>> known = {
        {"ERR_PIPE_DOES_NOT_EXIST",
         {"Its pipe was dropped, or the writer's role lost access to it.",
          "Restore the pipe or the grant, then have the writer reopen the channel."}},
        {"ERR_TABLE_DOES_NOT_EXIST",
         {"Its table was dropped, or the writer's role lost access to it.",
          "Restore the table or the grant, then have the writer reopen the channel."}},
        {"ERR_CHANNEL_DOES_NOT_EXIST",
         {"The channel was dropped or hidden, as happens when its table is replaced.",
          "Restart the writer with a new client, and choose where it resumes."}},
        {"ERR_CHANNEL_HAS_INVALID_CLIENT_SEQUENCER",
         {"Another client opened this channel, which cut its writer off.",
          "Look for a second writer with this channel name, then have one of them reopen it."}},
        {"ERR_CHANNEL_HAS_INVALID_ROW_SEQUENCER",
         {"Rows arrived out of order, as when several threads share one channel.", replay}},
        {"ERR_CHANNEL_MUST_BE_REOPENED_DUE_TO_ROW_SEQ_GAP",
         {"A batch of rows went missing on the way.", replay}},
        {"ERR_CHANNEL_MUST_BE_REOPENED",
         {"Snowflake takes no more rows until the channel is reopened.", replay}},
        {"ERR_CHANNEL_SCHEMA_EVOLUTION",
         {"The table could not take on the rows' new columns: a name is not valid, or there are too many.",
          "Fix the data or the table first, then have the writer reopen the channel."}},
        {"ERR_CHANNEL_LIMIT_EXCEEDED",
         {"The pipe has as many channels as it may.",
          "Reuse channel names, and drop channels that are dead."}},
        {"STALE_", {"The writer's view of the channel or the pipe is out of date.", replay}},
        {"ERR_OPEN_CHANNEL_IN_PROGRESS", {"A writer is opening the channel.", "Wait for it to finish."}},
        {"ERR_GENERAL_EXCEPTION_RETRY", {"Snowflake met a passing fault.", "Have the writer try again."}},
    };
    for (const auto& [prefix, explanation] : known) {
        if (code.startsWith(prefix)) {
            return explanation;
        }
    }
    return {"Snowflake reports " + code + ", and any code but SUCCESS means that it takes no rows.", replay};
}

} // namespace snowdesk::streaming
