<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.github.distinctly</groupId>
    <artifactId>distinctly-parent</artifactId>
    <version>2.0.0</version>
  </parent>

  <artifactId>distinctly-spark</artifactId>
  <name>Distinctly for Spark</name>
  <description>SQL functions and a rollup job for Apache Spark 3.5 and 4, in one jar.</description>

  <properties>
    <spark4.version>4.3.0</spark4.version>
    <!-- What spark-submit passes to its JVM. The first compiler alone starts a test run soonest. -->
    <argLine>
      -Xmx1g -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=128m -XX:+UseSerialGC
      --add-opens=java.base/java.lang=ALL-UNNAMED --add-opens=java.base/java.lang.invoke=ALL-UNNAMED
      --add-opens=java.base/java.net=ALL-UNNAMED --add-opens=java.base/java.nio=ALL-UNNAMED
      --add-opens=java.base/java.util=ALL-UNNAMED --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
      --add-opens=java.base/sun.util.calendar=ALL-UNNAMED
    </argLine>
  </properties>

  <dependencies>
    <!-- First, so that the libraries that are bundled have its versions and not Spark's. -->
    <dependency>
      <groupId>io.github.distinctly</groupId>
      <artifactId>distinctly-input</artifactId>
      <version>${project.version}</version>
      <exclusions>
        <!-- Native code cannot be relocated, so the jar uses the zstd that Spark brings. -->
        <exclusion>
          <groupId>com.github.luben</groupId>
          <artifactId>zstd-jni</artifactId>
        </exclusion>
        <!-- Without this, the JDK inflates every gzip file. -->
        <exclusion>
          <groupId>com.fulcrumgenomics</groupId>
          <artifactId>jlibdeflate</artifactId>
        </exclusion>
        <!-- These serve only Parquet, which Spark reads. -->
        <exclusion>
          <groupId>org.apache.parquet</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.xerial.snappy</groupId>
          <artifactId>snappy-java</artifactId>
        </exclusion>
        <exclusion>
          <groupId>io.airlift</groupId>
          <artifactId>aircompressor</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- The jar runs on Scala 2.13 too, but only if it is compiled against 2.12: see Seqs. -->
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.12</artifactId>
      <version>3.5.10</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>io.github.distinctly</groupId>
      <artifactId>distinctly-grammar</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.distinctly</groupId>
      <artifactId>distinctly-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.github.distinctly</groupId>
      <artifactId>distinctly-interop</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <SPARK_LOCAL_IP>127.0.0.1</SPARK_LOCAL_IP>
          </environmentVariables>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <outputFile>${project.build.directory}/distinctly-spark.jar</outputFile>
              <relocations>
                <relocation>
                  <pattern>org.apache.commons</pattern>
                  <shadedPattern>distinctly.shaded.commons</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.tukaani.xz</pattern>
                  <shadedPattern>distinctly.shaded.xz</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.fasterxml.aalto</pattern>
                  <shadedPattern>distinctly.shaded.aalto</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.codehaus.stax2</pattern>
                  <shadedPattern>distinctly.shaded.stax2</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.dynatrace.hash4j</pattern>
                  <shadedPattern>distinctly.shaded.hash4j</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.google.re2j</pattern>
                  <shadedPattern>distinctly.shaded.re2j</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>ua_parser</pattern>
                  <shadedPattern>distinctly.shaded.ua_parser</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>picocli</pattern>
                  <shadedPattern>distinctly.shaded.picocli</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <!-- These would make the bundled XML parser that of the whole cluster. -->
                    <exclude>META-INF/services/javax.xml.*</exclude>
                    <!-- One copy of the licence, added below, serves all that is bundled. -->
                    <exclude>META-INF/LICENSE*</exclude>
                  </excludes>
                </filter>
                <filter>
                  <artifact>io.github.distinctly:distinctly-input</artifact>
                  <excludes>
                    <!-- Of the Parquet reader, only the class that recognises a file stays. -->
                    <exclude>%regex[distinctly/input/parquet/(?!ParquetFormat).*]</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>distinctly.spark.rollup.Rollup</mainClass>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.IncludeResourceTransformer">
                  <resource>META-INF/LICENSE</resource>
                  <file>${project.basedir}/../LICENSE</file>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Runs the same tests again, with the packaged jar on Spark 4 and Scala 2.13. -->
    <profile>
      <id>spark4</id>
      <activation>
        <jdk>[18,)</jdk>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>spark4</id>
                <phase>integration-test</phase>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <classesDirectory>${project.build.directory}/distinctly-spark.jar</classesDirectory>
                  <classpathDependencyScopeExclude>compile</classpathDependencyScopeExclude>
                  <additionalClasspathDependencies>
                    <dependency>
                      <groupId>org.apache.spark</groupId>
                      <artifactId>spark-sql_2.13</artifactId>
                      <version>${spark4.version}</version>
                    </dependency>
                  </additionalClasspathDependencies>
                  <reportsDirectory>${project.build.directory}/spark4-reports</reportsDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <!-- Spark 3.5 does not support a JDK after 17, so there the tests run on Spark 4 alone. -->
    <profile>
      <id>no-spark3</id>
      <activation>
        <jdk>[18,)</jdk>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>default-test</id>
                <phase>none</phase>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
