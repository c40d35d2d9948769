<?xml version="1.0" encoding="UTF-8"?>
<!--
  Under bin/kindred these three files hide Hadoop's own, which each job would parse twice. The local
  runner has all its other settings from LocalTuning, or from the defaults in Hadoop's code.
-->
<configuration>
  <property>
    <name>fs.AbstractFileSystem.file.impl</name>
    <value>org.apache.hadoop.fs.local.LocalFs</value>
  </property>
</configuration>
