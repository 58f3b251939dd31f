<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.snowdesk.Snowdesk</id>
  <name>Snowdesk</name>
  <summary>Check, plan and push ingestion changes to Snowflake</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Snowdesk is a console for people who run ingestion into Snowflake. It edits a connector's overrides,
      routes loads to warehouses, watches and migrates Snowpipe Streaming channels, and pushes reviewed SQL
      to an account.
    </p>
  </description>
  <launchable type="desktop-id">snowdesk.desktop</launchable>
  <provides>
    <binary>snowdesk</binary>
    <binary>snowdesk-cli</binary>
    <binary>snowdesk-sandbox</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
