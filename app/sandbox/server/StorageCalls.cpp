#include "app/sandbox/server/Routes.h"
#include "core/base/Files.h"

#include <QDir>

// As much of Amazon S3 as Snowflake's ODBC driver needs for PUT and GET. The bucket is the stages' folder.
namespace snowdesk::sandbox {
namespace {

// Empty, with the refusal in `response`, when the request may not have it.
QString fileFor(const Service& service, const Request& request, Response& response)
{
    const QString path = QString::fromStdString(request.path);
    if (request.get_header_value("x-amz-security-token") != service.storageToken.toStdString() ||
        path.split('/').contains("..")) {
        response.status = 403;
        return {};
    }
    return service.account.folder + path;
}

// Each chunk follows a line with its size in hexadecimal. A checksum follows the last, which is empty.
QByteArray joinChunks(const QByteArray& body)
{
    QByteArray bytes;
    for (qsizetype at = 0, end = body.indexOf("\r\n"); end >= 0; end = body.indexOf("\r\n", at)) {
        const qsizetype size = body.mid(at, end - at).split(';').first().toUInt(nullptr, 16);
        if (size == 0) {
            break;
        }
        bytes += body.mid(end + 2, size);
        at = end + size + 4;
    }
    return bytes;
}

void putObject(Service& service, const Request& request, Response& response)
{
    if (const QString file = fileFor(service, request, response); !file.isEmpty()) {
        const QByteArray body = QByteArray::fromStdString(request.body);
        const bool chunked = request.has_header("x-amz-decoded-content-length");
        response.status = writeFile(file, chunked ? joinChunks(body) : body) ? 200 : 500;
    }
}

// Answers HEAD and ranges too.
void getObject(Service& service, const Request& request, Response& response)
{
    if (const QString file = fileFor(service, request, response); !file.isEmpty()) {
        if (const auto bytes = readFile(file, 1024 * megabyte)) {
            response.set_content(bytes->toStdString(), "application/octet-stream");
        } else {
            response.status = 404;
        }
    }
}

} // namespace

Json cloudStage(const Service& service, const QString& folder)
{
    return {
        {"locationType", "S3"},
        {"location", QString(QDir(service.account.folder).relativeFilePath(folder) + '/')},
        {"region", "us-west-2"},
        {"endPoint", QString("http://127.0.0.1:%1").arg(service.port)},
        {"creds",
         {{"AWS_KEY_ID", "sandbox"}, {"AWS_SECRET_KEY", "sandbox"}, {"AWS_TOKEN", service.storageToken}}}};
}

void routeStorageCalls(Transport& transport, Service& service)
{
    transport.Put("/stages/.+", handler(service, putObject));
    transport.Get("/stages/.+", handler(service, getObject));
}

} // namespace snowdesk::sandbox
