<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>osprey</groupId>
    <artifactId>osprey</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>osprey-executor</artifactId>
  <description>The physical plan, its operators and their scheduler</description>

  <dependencies>
    <dependency>
      <groupId>osprey</groupId>
      <artifactId>osprey-spi</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>osprey</groupId>
      <artifactId>osprey-functions</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
