<?xml version="1.0" encoding="UTF-8"?>
<!-- For "hadoop jar", which loads the jars under lib/. A job then ships only those that it needs. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>hadoop</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>../LICENSE</source>
      <outputDirectory>META-INF</outputDirectory>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>dev.sortjobs:*</include>
        <include>ch.randelshofer:fastdoubleparser</include>
        <include>com.ibm.icu:icu4j</include>
        <include>info.picocli:picocli</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
