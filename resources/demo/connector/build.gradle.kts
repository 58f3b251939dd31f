plugins { java }

repositories { mavenCentral() }

dependencies { compileOnly("com.snowflake:connectors-native-sdk:2.2.0") }

tasks.compileJava { options.release.set(11) }

tasks.register<Copy>("copyInternalComponents") {
    from(tasks.jar)
    from("app")
    into("sf_build")
}

tasks.register<Copy>("copySdkComponents") {
    val sdk = provider { configurations.compileClasspath.get().single { it.name.startsWith("connectors-native-sdk") } }
    from(zipTree(sdk)) { include("connectors-sdk-components/**") }
    from(sdk) { rename { "connectors-native-sdk.jar" } }
    into("sf_build")
}
