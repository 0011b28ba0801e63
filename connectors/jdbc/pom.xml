<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>osprey</groupId>
    <artifactId>osprey</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>osprey-jdbc</artifactId>
  <description>Tables in other databases, through JDBC</description>

  <dependencies>
    <dependency>
      <groupId>osprey</groupId>
      <artifactId>osprey-file</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.zaxxer</groupId>
      <artifactId>HikariCP</artifactId>
      <version>7.0.2</version>
    </dependency>
  </dependencies>
</project>
