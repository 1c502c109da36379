<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.distinctly</groupId>
    <artifactId>distinctly-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>distinctly-engine</artifactId>
  <name>Distinctly engine</name>
  <description>Counting, ingesting and reporting as plain Java calls.</description>

  <properties>
    <is.program>false</is.program>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.distinctly</groupId>
      <artifactId>distinctly-input</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.distinctly</groupId>
      <artifactId>distinctly-interop</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.distinctly</groupId>
      <artifactId>distinctly-store</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
      <version>${jackson.version}</version>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>uplot</artifactId>
      <version>1.6.30</version>
    </dependency>
    <!-- Only for the annotations on the flags. Programs that parse them bring picocli. -->
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>
</project>
