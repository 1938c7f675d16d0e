<?xml version="1.0" encoding="UTF-8"?>
<!-- LinkageIT has Maven list this project's libraries: one version of Paper's API, and all that comes with it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.tussle</groupId>
  <artifactId>tussle-paper-linkage</artifactId>
  <version>1</version>

  <repositories>
    <repository>
      <id>papermc</id>
      <url>https://repo.papermc.io/repository/maven-public/</url>
    </repository>
  </repositories>

  <dependencies>
    <dependency>
      <groupId>io.papermc.paper</groupId>
      <artifactId>paper-api</artifactId>
      <version>${paper.version}</version>
    </dependency>
  </dependencies>
</project>
