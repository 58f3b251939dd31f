#pragma once

#include "ui/document/ChannelWatch.h"
#include "ui/document/PendingChanges.h"
#include "ui/document/ProjectWatcher.h"

namespace snowdesk::ui {

// All that the pages share: the project, the account, and the difference between them.
struct Document {
    ProjectDocument project;
    ProjectWatcher watcher{project};
    AccountLink account{project};
    ChannelWatch channels{account};
    PendingChanges changes{project, account};

    Document()
    {
        // A fresh plan must be of fresh files too, and a build's output is not watched.
        QObject::connect(&account, &AccountLink::refreshed, &watcher, &ProjectWatcher::lookNow);
    }

    void readAgain()
    {
        project.reload();
        account.refresh();
    }
};

} // namespace snowdesk::ui
