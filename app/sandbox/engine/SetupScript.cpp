#include "app/sandbox/engine/SetupScript.h"

#include "app/sandbox/engine/Procedures.h"
#include "core/base/Files.h"
#include "core/sql/Splitter.h"

#include <QDir>

#include <yaml-cpp/yaml.h>

namespace snowdesk::sandbox {
namespace {

constexpr int deepestInclude = 5;

class SetupReader {
public:
    explicit SetupReader(const QString& folder) : m_folder(folder) {}

    SetupScript read()
    {
        collect({"manifest.yml"}, [&] { include(resolve(readManifest(), {}), 0); });
        return m_script;
    }

private:
    template <typename Check>
    void collect(const Place& place, Check check)
    {
        try {
            check();
        } catch (Error& error) {
            error.place = place;
            m_script.errors.append(error);
        }
    }

    // The path of an existing file, from the application's root.
    QString resolve(const QString& written, const QString& includer) const
    {
        const QString base = written.startsWith('/') ? QString() : includer.section('/', 0, -2);
        const QString path = QDir::cleanPath("./" + base + '/' + written);
        if (path.startsWith("../") || !QFileInfo(m_folder + '/' + path).isFile()) {
            refuse(93009, "02000",
                   QString("File '%1' does not exist in the application's files.").arg(written));
        }
        return path;
    }

    QString contents(const QString& path) const
    {
        return parsed(readText(m_folder + '/' + path, 10 * megabyte));
    }

    QString readManifest()
    {
        try {
            YAML::Node manifest = YAML::Load(contents(resolve("manifest.yml", {})).toStdString());
            m_script.manifestVersion = manifest["manifest_version"].as<int>();
            m_script.label = QString::fromStdString(manifest["version"]["label"].as<std::string>(""));
            m_script.version = QString::fromStdString(manifest["version"]["name"].as<std::string>(""));
            if (manifest["version"]["patch"]) {
                m_script.patch = manifest["version"]["patch"].as<int>();
            }
            for (const YAML::Node& entry : manifest["references"]) {
                for (const auto& reference : entry) {
                    m_script.references.append(
                        QString::fromStdString(reference.first.as<std::string>()).toUpper());
                }
            }
            return QString::fromStdString(manifest["artifacts"]["setup_script"].as<std::string>("setup.sql"));
        } catch (const YAML::Exception& error) {
            refuse(93010, "22000", QString("The manifest is not valid: %1").arg(error.what()));
        }
    }

    void include(const QString& path, int depth)
    {
        if (depth > deepestInclude) {
            refuse(1503, "42601",
                   QString("EXECUTE IMMEDIATE FROM is nested more than %1 deep.").arg(deepestInclude));
        }
        const QString text = contents(path);
        const sql::SplitScript script = sql::split(text, path);
        for (const sql::Statement& statement : script.statements) {
            const Place place{path, statement.line};
            collect(place, [&] { readStatement(statement.text, place, depth); });
        }
        if (script.problem) {
            collect(script.problem->place, [&] { refuseSyntax(*script.problem); });
        }
    }

    void readStatement(QStringView text, const Place& place, int depth)
    {
        static const QStringList verbs = {"ALTER",  "BEGIN",   "CALL",     "COMMENT", "COMMIT",
                                          "CREATE", "DECLARE", "DELETE",   "DROP",    "EXECUTE",
                                          "GRANT",  "INSERT",  "MERGE",    "REVOKE",  "SELECT",
                                          "SET",    "SHOW",    "TRUNCATE", "UPDATE",  "WITH"};
        Reader reader(text);
        if (reader.accept("EXECUTE IMMEDIATE FROM")) {
            const QString written = reader.literal();
            reader.expectEnd();
            include(resolve(written, place.file), depth + 1);
            return;
        }
        if (reader.peek().is("USE")) {
            refuseInSetup("USE");
        }
        if (!verbs.contains(reader.peek().text.toString().toUpper())) {
            reader.unexpected();
        }
        if (sql::createsProcedure(text)) {
            checkProcedure(compileProcedure(text));
        }
        m_script.statements.append({text.toString(), place});
    }

    void checkProcedure(const sql::Procedure& procedure) const
    {
        if (procedure.executeAs == "CALLER") {
            refuseInSetup("EXECUTE AS CALLER");
        }
        for (const QString& import : procedure.imports) {
            if (!import.startsWith('/')) {
                refuseInSetup("An import that does not start with /");
            }
            resolve(import, {});
        }
    }

    [[noreturn]] static void refuseInSetup(const QString& what)
    {
        refuse(93011, "0A000", what + " is not allowed in a setup script.");
    }

    QString m_folder;
    SetupScript m_script;
};

} // namespace

SetupScript SetupScript::read(const QString& folder)
{
    return SetupReader(folder).read();
}

} // namespace snowdesk::sandbox
