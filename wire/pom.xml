<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>osprey</groupId>
    <artifactId>osprey</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>osprey-wire</artifactId>
  <description>The PostgreSQL protocol on Netty</description>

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
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-transport</artifactId>
    </dependency>
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
    </dependency>
    <dependency>
      <groupId>com.ongres.scram</groupId>
      <artifactId>scram-common</artifactId>
      <version>3.2</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
  </dependencies>
</project>
