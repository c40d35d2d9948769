<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.kindred.bench</groupId>
    <artifactId>bench</artifactId>
    <version>0</version>
  </parent>
  <artifactId>duckdb</artifactId>

  <dependencies>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>2.0.0.1</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
