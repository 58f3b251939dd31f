#include "ui/connector/BodyDrafts.h"

#include "core/base/Files.h"
#include "core/connector/Override.h"

namespace snowdesk::ui {

BodyDrafts::BodyDrafts(const ProjectDocument& project) : m_project(project)
{
    connect(&m_texts, &Drafts::restored, this, &BodyDrafts::restored);
    connect(&m_bases, &Drafts::restored, this, &BodyDrafts::restored);
}

bool BodyDrafts::any() const
{
    return std::ranges::any_of(m_texts.all().keys(),
                               [this](const QString& signature) { return procedure(signature) != nullptr; });
}

bool BodyDrafts::isOvertaken(const QString& signature) const
{
    return contains(signature) && m_bases.contains(signature) &&
           m_bases.value(signature) != savedDigest(signature);
}

void BodyDrafts::insert(const QString& signature, const QString& text)
{
    if (!contains(signature)) {
        m_bases.insert(signature, savedDigest(signature));
    }
    m_texts.insert(signature, text);
}

void BodyDrafts::remove(const QString& signature)
{
    m_texts.remove(signature);
    m_bases.remove(signature);
}

void BodyDrafts::reclaim(const QString& signature)
{
    const QString name = signature.left(sql::argumentsStart(signature) + 1);
    for (const QString& former : m_texts.all().keys()) {
        if (!contains(signature) && former.startsWith(name) && !procedure(former)) {
            m_texts.insert(signature, m_texts.value(former));
            m_bases.insert(signature, m_bases.value(former));
            remove(former);
        }
    }
}

const AppProcedure* BodyDrafts::procedure(const QString& signature) const
{
    const auto& app = m_project.current()->app;
    return app ? app->script.exactly(signature) : nullptr;
}

QString BodyDrafts::savedDigest(const QString& signature) const
{
    const AppProcedure* saved = procedure(signature);
    return saved ? QString::fromLatin1(sha256Hex(startingBody(saved->inEffect()).toUtf8())) : QString();
}

} // namespace snowdesk::ui
