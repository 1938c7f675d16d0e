<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.tussle</groupId>
  <artifactId>tussle-parent</artifactId>
  <version>0.1.0</version>
  <packaging>pom</packaging>
  <description>Tussle's Java binding, and the adapters that are built on it</description>

  <licenses>
    <license>
      <name>MIT OR Apache-2.0</name>
    </license>
  </licenses>

  <modules>
    <module>java</module>
    <module>adapter</module>
    <module>minestom</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <adventure.version>5.2.0</adventure.version>
    <slf4j.version>2.0.18</slf4j.version>
    <tussle.root>${project.basedir}/../..</tussle.root>
    <!-- The conformance suite runs this. -->
    <tussle.command>${tussle.root}/target/debug/tussle</tussle.command>
    <errorprone.checks/>
    <argLine>--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC</argLine>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>net.kyori</groupId>
        <artifactId>adventure-bom</artifactId>
        <version>${adventure.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
          <configuration>
            <!-- Or a newer debug build of the native library would stay in place of a release one. -->
            <overwrite>true</overwrite>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <showWarnings>true</showWarnings>
            <compilerArgs>
              <arg>-Xlint:all,-processing,-classfile</arg>
            </compilerArgs>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <systemPropertyVariables>
              <tussle.root>${tussle.root}</tussle.root>
            </systemPropertyVariables>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.3</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.1</version>
          <configuration>
            <createDependencyReducedPom>false</createDependencyReducedPom>
            <outputFile>${project.build.directory}/${project.artifactId}.jar</outputFile>
            <filters>
              <filter>
                <artifact>*:*</artifact>
                <excludes>
                  <exclude>**/module-info.class</exclude>
                  <exclude>META-INF/MANIFEST.MF</exclude>
                </excludes>
              </filter>
              <filter>
                <!-- slf4j-api has the same licence. -->
                <artifact>org.slf4j:slf4j-simple</artifact>
                <excludes>
                  <exclude>META-INF/LICENSE.txt</exclude>
                </excludes>
              </filter>
            </filters>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <!-- `mvn -N spotless:apply` formats every module, those in profiles too. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.10.4</version>
        <inherited>false</inherited>
        <configuration>
          <java>
            <includes>
              <include>*/src/**/*.java</include>
              <include>java/bench/src/**/*.java</include>
            </includes>
            <toggleOffOn/>
            <palantirJavaFormat>
              <version>2.102.0</version>
            </palantirJavaFormat>
          </java>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Not built by default, because Paper's API is not on Maven Central. -->
    <profile>
      <id>paper</id>
      <modules>
        <module>paper</module>
      </modules>
    </profile>
    <profile>
      <id>bench</id>
      <modules>
        <module>java/bench</module>
      </modules>
    </profile>
    <!-- Error Prone, with warnings as errors. It needs the JVM options in .mvn/jvm.config. -->
    <profile>
      <id>lint</id>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <failOnWarning>true</failOnWarning>
              <compilerArgs combine.children="append">
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <!-- InvalidParam takes a name in a comment for a misspelt parameter, as `ground` for `round`. -->
                <arg>-Xplugin:ErrorProne -Xep:InvalidParam:OFF -XepExcludedPaths:.*/target/.* ${errorprone.checks}</arg>
              </compilerArgs>
              <annotationProcessorPaths combine.children="append">
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.50.0</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
