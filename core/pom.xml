<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.distinctly</groupId>
    <artifactId>distinctly-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>distinctly-core</artifactId>
  <name>Distinctly core</name>
  <description>Sketches, estimators, set operations, sliding windows and the binary format.</description>

  <properties>
    <is.program>false</is.program>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.dynatrace.hash4j</groupId>
      <artifactId>hash4j</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- Tests compile on the class path, where they also run. -->
    </plugins>
  </build>
</project>
