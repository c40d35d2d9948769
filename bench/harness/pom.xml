<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kindred.bench</groupId>
    <artifactId>bench</artifactId>
    <version>0</version>
  </parent>
  <artifactId>harness</artifactId>

  <dependencies>
    <!-- Kindred as this clone built it, with picocli and a writer for every format. -->
    <dependency>
      <groupId>dev.kindred</groupId>
      <artifactId>kindred-standalone</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${maven.multiModuleProjectDirectory}/target/launcher/kindred.jar</systemPath>
    </dependency>
  </dependencies>
</project>
