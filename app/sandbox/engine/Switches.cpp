#include "app/sandbox/engine/Switches.h"

namespace snowdesk::sandbox {
namespace {

// The first form is the default. docs/sandbox.md says what each one means.
const QHash<QString, QStringList>& variantForms()
{
    static const QHash<QString, QStringList> forms = {
        {"hostnameReply", {"text", "json"}},
        {"tokenReply", {"text", "json"}},
        {"scopedToken", {"jwt", "opaque"}},
        {"statusWithPlainJwt", {"accepted", "refused"}},
        {"statusRole", {"any", "STREAM_WRITER"}},
        {"errorCountKey", {"rows_error_count", "rows_errors", "row_error_count", "absent"}},
        {"errorTime", {"milliseconds", "rfc3339", "suffixed", "null"}},
        {"healthyCode", {"SUCCESS", "ACTIVE"}},
        {"offsetKey", {"last_committed_offset_token", "last_commited_offset_token"}},
        {"createdOn", {"present", "absent"}},
        {"unknownChannel",
         {"absent", "ERR_CHANNEL_DOES_NOT_EXIST_OR_NOT_AUTHORIZED",
          "ERR_CHANNEL_DOES_NOT_EXIST_OR_IS_NOT_AUTHORIZED"}},
        {"replyKeys", {"exact", "upper"}},
        {"errorBody", {"code", "error_code", "numeric", "string", "result_handler", "html"}},
        {"parentDomain", {"upper", "lower"}},
        {"pipeChannels", {"everywhere", "inPipeOnly"}},
        {"elasticChannel", {"listed", "hidden"}},
        {"pipeKind", {"STREAMING", "STAGE"}},
        {"ddlBackslashes", {"doubled", "single"}},
        {"pageStart", {"after", "at"}},
        {"schedulingState", {"RUNNING", "ACTIVE"}},
        {"predecessors", {"plain", "quoted"}},
        {"stageMd5", {"given", "null"}},
    };
    return forms;
}

} // namespace

QString Variants::value(const QString& name) const
{
    return m_chosen.value(name, variantForms()[name].first());
}

Status Variants::set(const QString& name, const QString& form)
{
    const QStringList forms = variantForms()[name];
    if (!forms.contains(form)) {
        return fail(forms.isEmpty() ? QString("There is no variant %1.").arg(name)
                                    : QString("%1 is one of: %2.").arg(name, forms.join(", ")));
    }
    m_chosen.insert(name, form);
    return {};
}

std::optional<Fault> trigger(QList<Fault>& faults, Fault::Effect effect, const QString& text)
{
    for (Fault& fault : faults) {
        if (fault.effect == effect && fault.times != 0 && fault.match.match(text).hasMatch() &&
            fault.skip-- <= 0) {
            --fault.times;
            return fault;
        }
    }
    return std::nullopt;
}

} // namespace snowdesk::sandbox
