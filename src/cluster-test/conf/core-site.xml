<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>fs.defaultFS</name><value>hdfs://localhost:8020</value></property>
  <property><name>hadoop.tmp.dir</name><value>@WORK@/data</value></property>

  <!-- A job that has ended is soon given up on. -->
  <property><name>ipc.client.connect.retry.interval</name><value>100</value></property>
</configuration>
