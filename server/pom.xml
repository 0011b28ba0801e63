<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>osprey</groupId>
    <artifactId>osprey</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>osprey-server</artifactId>
  <description>Sessions, statements, transactions, settings and the command line</description>

  <dependencies>
    <dependency>
      <groupId>osprey</groupId>
      <artifactId>osprey-wire</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>osprey</groupId>
      <artifactId>osprey-planner</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>osprey</groupId>
      <artifactId>osprey-storage</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>osprey</groupId>
      <artifactId>osprey-hive</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
      <version>3.3.1</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>${slf4j.version}</version>
      <scope>runtime</scope>
    </dependency>
    <!-- The demo and the rehearsal query their own server. -->
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
