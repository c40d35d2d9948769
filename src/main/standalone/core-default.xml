<?xml version="1.0" encoding="UTF-8"?>
<!--
  The standalone jar has this file in place of Hadoop's three files of defaults, which every local
  job would parse twice. The local runner finds all its other defaults in Hadoop's code.
-->
<configuration>
  <property>
    <name>fs.AbstractFileSystem.file.impl</name>
    <value>org.apache.hadoop.fs.local.LocalFs</value>
  </property>
</configuration>
