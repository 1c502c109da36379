<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.distinctly</groupId>
    <artifactId>distinctly-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>distinctly-interop</artifactId>
  <name>Distinctly interop</name>
  <description>Reads, extends, merges and writes the HyperLogLog sketches of other systems.</description>

  <properties>
    <is.program>false</is.program>
    <!-- No release of DataSketches runs on both JDK 17 and JDK 25. -->
    <datasketches.version>6.2.0</datasketches.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.github.distinctly</groupId>
      <artifactId>distinctly-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.dynatrace.hash4j</groupId>
      <artifactId>hash4j</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.datasketches</groupId>
      <artifactId>datasketches-java</artifactId>
      <version>${datasketches.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.zetasketch</groupId>
      <artifactId>zetasketch</artifactId>
      <version>0.1.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>stats</artifactId>
      <version>235</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- The tests run on the class path, so they are compiled there too. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>jdk25</id>
      <activation>
        <jdk>[25,)</jdk>
      </activation>
      <properties>
        <datasketches.version>9.1.0</datasketches.version>
        <maven.compiler.testRelease>25</maven.compiler.testRelease>
      </properties>
    </profile>
  </profiles>
</project>
