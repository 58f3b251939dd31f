manifest_version: 1
version:
  name: V1
  label: Shop connector
  comment: Copies orders and products from the web shop
artifacts:
  setup_script: setup.sql
  extension_code: true
privileges:
  - EXECUTE TASK:
      description: Runs the scheduled ingestion
references:
  - EAI_REFERENCE:
      label: Access to the shop
      description: Lets the connector call the shop's API
      object_type: EXTERNAL ACCESS INTEGRATION
      privileges: [USAGE]
      register_callback: PUBLIC.REGISTER_REFERENCE
  - SECRET_REFERENCE:
      label: Shop API key
      description: The key that the connector signs in with
      object_type: SECRET
      privileges: [READ]
      register_callback: PUBLIC.REGISTER_REFERENCE
