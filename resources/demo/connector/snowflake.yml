definition_version: 2
entities:
  package:
    type: application package
    identifier: SHOP_CONNECTOR_PKG
    stage: APP_SRC.STAGE
    manifest: ./app/manifest.yml
    artifacts:
      - src: ./sf_build/*
        dest: ./
  app:
    type: application
    identifier: SHOP_CONNECTOR
    from:
      target: package
