<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.tussle</groupId>
    <artifactId>tussle-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tussle-minestom</artifactId>
  <description>Tussle for Minestom: an adapter, and a small server that uses it</description>

  <properties>
    <minestom.pinned>2026.05.17-1.21.11</minestom.pinned>
    <minestom.current>2026.08.16-26.2</minestom.current>
    <!-- Minestom logs what goes wrong in the futures that it returns. -->
    <errorprone.checks>-Xep:FutureReturnValueIgnored:OFF</errorprone.checks>
    <argLine>--enable-native-access=ALL-UNNAMED -XX:+UseSerialGC -XX:TieredStopAtLevel=1</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.tussle</groupId>
      <artifactId>tussle-adapter</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>net.minestom</groupId>
      <artifactId>minestom</artifactId>
      <version>${minestom.pinned}</version>
    </dependency>
    <!-- The server's jar has it. The adapter uses it only if it is there. -->
    <dependency>
      <groupId>io.github.togar2</groupId>
      <artifactId>MinestomPvP</artifactId>
      <version>2026.05.30-26.1.1</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
      <version>${slf4j.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <version>${slf4j.version}</version>
      <scope>runtime</scope>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>dev.tussle.minestom.standalone.Main</mainClass>
                  <manifestEntries>
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The tests play against the finished jar, so they run after it is packaged. -->
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
        <configuration>
          <systemPropertyVariables>
            <tussle.root>${tussle.root}</tussle.root>
            <tussle.command>${tussle.command}</tussle.command>
            <minestom.expected>${minestom.pinned}</minestom.expected>
            <tussle.server>${project.build.directory}/${project.artifactId}.jar</tussle.server>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>pinned</id>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
          <!-- The same classes on the current Minestom, and without MinestomPvP. The bot cannot join that version. -->
          <execution>
            <id>current</id>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <includes>
                <include>BlocksIT</include>
                <include>ConformanceIT</include>
                <include>GoalsIT</include>
                <include>LinkageIT</include>
                <include>LooksIT</include>
                <include>MobsIT</include>
              </includes>
              <reportsDirectory>${project.build.directory}/failsafe-current</reportsDirectory>
              <systemPropertyVariables>
                <minestom.expected>${minestom.current}</minestom.expected>
              </systemPropertyVariables>
              <classpathDependencyExcludes>
                <exclude>net.minestom:*</exclude>
                <exclude>it.unimi.dsi:*</exclude>
                <exclude>org.jctools:*</exclude>
                <exclude>io.github.togar2:*</exclude>
              </classpathDependencyExcludes>
              <additionalClasspathDependencies>
                <dependency>
                  <groupId>net.minestom</groupId>
                  <artifactId>minestom</artifactId>
                  <version>${minestom.current}</version>
                </dependency>
              </additionalClasspathDependencies>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
