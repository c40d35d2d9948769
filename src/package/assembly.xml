<?xml version="1.0" encoding="UTF-8"?>
<!-- What target/kindred-VERSION.tar.gz holds. docs/install.md describes it. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>package</id>
  <formats>
    <format>tar.gz</format>
  </formats>

  <fileSets>
    <fileSet>
      <includes>
        <include>bin/kindred</include>
        <include>bin/archive-classes</include>
      </includes>
      <fileMode>755</fileMode>
      <directoryMode>755</directoryMode>
    </fileSet>
    <fileSet>
      <includes>
        <include>bin/*.*</include>
        <include>avro-schemas/*</include>
        <include>docs/*</include>
        <include>examples/*.*</include>
        <include>*.md</include>
        <include>LICENSE</include>
        <include>NOTICE</include>
      </includes>
      <fileMode>644</fileMode>
      <directoryMode>755</directoryMode>
    </fileSet>
    <fileSet>
      <directory>target</directory>
      <outputDirectory>lib</outputDirectory>
      <includes>
        <include>kindred-standalone.jar</include>
        <include>kindred-job.jar</include>
        <include>kindred-hive.jar</include>
      </includes>
      <fileMode>644</fileMode>
    </fileSet>
  </fileSets>

  <files>
    <file>
      <source>target/kindred.bash</source>
      <outputDirectory>completion</outputDirectory>
      <fileMode>644</fileMode>
    </file>
    <file>
      <source>src/package/THIRD-PARTY.txt</source>
      <outputDirectory>licenses</outputDirectory>
      <fileMode>644</fileMode>
    </file>
    <file>
      <source>target/classes/dev/kindred/report/cytoscape/LICENSE</source>
      <outputDirectory>licenses/cytoscape</outputDirectory>
      <fileMode>644</fileMode>
    </file>
  </files>

  <!-- The licences and notices that each bundled library has in its own jar. -->
  <dependencySets>
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <outputDirectory>licenses/${artifact.artifactId}-${artifact.version}</outputDirectory>
      <unpack>true</unpack>
      <unpackOptions>
        <includes>
          <include>META-INF/**/*LICENSE*</include>
          <include>META-INF/*NOTICE*</include>
        </includes>
      </unpackOptions>
      <fileMode>644</fileMode>
      <directoryMode>755</directoryMode>
    </dependencySet>
  </dependencySets>
</assembly>
