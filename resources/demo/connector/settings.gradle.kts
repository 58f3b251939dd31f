rootProject.name = "shop-connector"
