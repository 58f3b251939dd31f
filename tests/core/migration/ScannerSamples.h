#pragma once

#include "tests/support/Folder.h"

// In each sample, "@@code" in a comment marks a finding that is expected on its line.
inline const snowdesk::test::FileContents samples = {
    {"Plain.java", R"java(
import net.snowflake.ingest.streaming.*; // @@import
import net.snowflake.ingest.SimpleIngestManager;
class Plain {
    void run(java.sql.ResultSet rows) {
        var client = SnowflakeStreamingIngestClientFactory.builder("c").build(); // @@client-builder
        var first = client.openChannel( // @@open-channel
            OpenChannelRequest.builder("a").setTableName("A").build()); // @@open-request
        OpenChannelRequest.Builder b = OpenChannelRequest.builder("b"); // @@open-request
        b.setTableName("B"); // @@shared-client
        if (first.insertRow(row, "1").hasErrors()) {} // @@insert-row @@row-errors
        rows.insertRow();
        /* first.insertRow(row, "1"); */ log("first.insertRow(row)");
        late.insertRows(all, "1", "2"); // @@insert-rows
        byName.get("a").isValid(); // @@removed
        byName.forEach((name, each) -> each.getName()); // @@renamed
        byName.values().stream().map(SnowflakeStreamingIngestChannel::getTableName); // @@removed
        for (var entry : byName.entrySet()) entry.getValue().close(); // @@close
        ((SnowflakeStreamingIngestChannel) any).getLatestCommittedOffsetToken(); // @@offsets
        client.close();
    }
    void other(Sheet late) {
        late.insertRow(1);
        this.late.insertRow(row, "1"); // @@insert-row
    }
    SnowflakeStreamingIngestChannel channel() { return late; }
    SnowflakeStreamingIngestChannel late;
    Map<String, SnowflakeStreamingIngestChannel> byName;
})java"},
    {"Child.java", R"java(
class Child extends Plain {
    void go(Plain other, Sheet sheet) {
        late.insertRow(row, "1"); // @@insert-row
        other.channel().insertRow(row, "1"); // @@insert-row
        sheet.insertRow(1);
    }
})java"},
    {"Moved.java", R"java(
import com.snowflake.ingest.streaming.SnowflakeStreamingIngestChannel;
// import net.snowflake.ingest.streaming.SnowflakeStreamingIngestChannel;
class Moved {
    net.snowflake.ingest.streaming.SnowflakeStreamingIngestChannel old; // @@import
    void go(SnowflakeStreamingIngestChannel channel) {
        channel.close();
        old.close(); // @@close
    }
})java"},
    {"PerTable.java", R"java(
import static net.snowflake.ingest.streaming.OpenChannelRequest.OnErrorOption.ABORT; // @@import
import net.snowflake.ingest.streaming.*; // @@import
class PerTable {
    void open(String table) {
        SnowflakeStreamingIngestClientFactory.builder(table); // @@client-builder
        OpenChannelRequest.builder("a").setTableName(table); // @@open-request
    }
})java"},
    {"Sink.kt", R"kotlin(
import net.snowflake.ingest.streaming.SnowflakeStreamingIngestClient // @@import
class Sink(private val client: SnowflakeStreamingIngestClient) {
    fun go() {
        val channel = client.openChannel(request) // @@open-channel
        channel?.insertRow(row, "1") // @@insert-row
    }
})kotlin"},
    {"pom.xml", R"xml(<project><!-- <dependency><artifactId>snowflake-ingest-sdk</artifactId></dependency> -->
<dependency><artifactId>snowflake-ingest-sdk</artifactId></dependency><!-- @@dependency -->
<dependency><exclusion><artifactId>snowflake-ingest-sdk</artifactId></exclusion></dependency></project>)xml"},
    {"build.gradle", R"gradle(// implementation 'net.snowflake:snowflake-ingest-sdk:1'
implementation "net.snowflake:snowflake-ingest-sdk:$v" // @@dependency
implementation group: 'net.snowflake', name: 'snowflake-ingest-sdk' // @@dependency
exclude module: 'snowflake-ingest-sdk')gradle"},
    {"gradle/libs.versions.toml", R"toml(# old = "net.snowflake:snowflake-ingest-sdk:1"
sdk = { module = "net.snowflake:snowflake-ingest-sdk", version.ref = "snowflake-ingest-sdk" } # @@dependency)toml"},
    {"gradle.properties", R"(# old=net.snowflake:snowflake-ingest-sdk:1
sdk = net.snowflake:snowflake-ingest-sdk:3 @@dependency
snowflake-ingest-sdk=3)"},
    {"indirect/pom.xml", R"xml(<project><properties>
<sdk>snowflake-ingest-sdk</sdk><!-- @@dependency -->
</properties></project>)xml"},
    {"indirect/build.gradle", R"gradle(api "$vendor:snowflake-ingest-sdk:3" // @@dependency
api files('libs/snowflake-ingest-sdk-3.0.0.jar') // @@dependency)gradle"},
    {"Job.groovy", "import net.snowflake.ingest.streaming.* // @@import"},
    {"Probe.java", "class Probe { boolean up(Plain other) { return other.late.isValid(); } } // @@removed"},
    {"src/build/Kept.java", "import net.snowflake.ingest.streaming.*; // caf\xE9 @@import"},
    {"build/Generated.java", "import net.snowflake.ingest.streaming.*;"},
    {"deep/pom.xml",
     QByteArray("<a>").repeated(101) + "snowflake-ingest-sdk @@unread" + QByteArray("</a>").repeated(101)},
    {"broken/pom.xml", "<a>snowflake-ingest-sdk</b> @@unread"},
};
