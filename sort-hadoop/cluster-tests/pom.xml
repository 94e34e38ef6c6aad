<?xml version="1.0" encoding="UTF-8"?>
<!-- A module of its own, so that the same jars can meet several Hadoops: see docs/clusters.md. -->
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sortjobs</groupId>
    <artifactId>sortjobs</artifactId>
    <version>0.1.0</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>sort-cluster-tests</artifactId>
  <name>SortJobs cluster tests</name>
  <description>Sorts on HDFS and YARN, with faults.</description>

  <properties>
    <examples.version>3.4.2</examples.version>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-minicluster</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-mapreduce-examples</artifactId>
      <version>${examples.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.sortjobs</groupId>
      <artifactId>sort-hadoop</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.ibm.icu</groupId>
      <artifactId>icu4j</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.bytebuddy</groupId>
      <artifactId>byte-buddy</artifactId>
      <version>1.18.3</version>
    </dependency>
    <!-- The test cluster needs these two, and does not declare them. -->
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>4.11.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>loopback-agent</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Premain-Class>dev.sortjobs.cluster.LoopbackAgent</Premain-Class>
              <Can-Redefine-Classes>true</Can-Redefine-Classes>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>-Xmx2g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC --add-opens=java.base/java.lang=ALL-UNNAMED -javaagent:target/loopback-agent.jar</argLine>
          <reuseForks>false</reuseForks>
          <failIfNoTests>true</failIfNoTests>
          <environmentVariables>
            <JAVA_HOME>${java.home}</JAVA_HOME>
          </environmentVariables>
          <systemPropertyVariables>
            <expected.hadoop>${hadoop.version}</expected.hadoop>
            <expected.guava>${guava.version}</expected.guava>
            <hadoop.jar>${project.basedir}/../target/sortjobs-${project.version}-hadoop.jar</hadoop.jar>
            <hadoop.log.dir>${project.build.directory}/test/logs</hadoop.log.dir>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <!-- Each Hadoop runs with the Guava that its distribution has. -->
  <profiles>
    <profile>
      <id>hadoop-3.3</id>
      <properties>
        <hadoop.version>3.3.6</hadoop.version>
        <examples.version>3.3.6</examples.version>
        <guava.version>27.0-jre</guava.version>
      </properties>
    </profile>
    <profile>
      <id>hadoop-3.4</id>
      <properties>
        <hadoop.version>3.4.3</hadoop.version>
        <guava.version>32.0.1-jre</guava.version>
      </properties>
    </profile>
  </profiles>
</project>
