<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.frazil</groupId>
    <artifactId>frazil</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>frazil-engine</artifactId>
  <description>Catalog, sessions, statements, the epoch loop, recovery and system views.</description>

  <dependencies>
    <dependency>
      <groupId>io.frazil</groupId>
      <artifactId>frazil-planner</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.frazil</groupId>
      <artifactId>frazil-executor</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.frazil</groupId>
      <artifactId>frazil-mv-store</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.frazil</groupId>
      <artifactId>frazil-log</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.frazil</groupId>
      <artifactId>frazil-kafka-ingest</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.frazil</groupId>
      <artifactId>frazil-iceberg-sink</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.frazil</groupId>
      <artifactId>frazil-pgwire</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.datatype</groupId>
      <artifactId>jackson-datatype-jsr310</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.guava</groupId>
      <artifactId>guava</artifactId>
      <version>33.5.0-jre</version>
    </dependency>
  </dependencies>
</project>
