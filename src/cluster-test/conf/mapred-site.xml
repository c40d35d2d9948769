<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>mapreduce.framework.name</name><value>yarn</value></property>
  <property><name>mapreduce.application.classpath</name><value>@WORK@/conf,@WORK@/hadoop/*</value></property>

  <!-- Small JVMs that start quickly. -->
  <property><name>yarn.app.mapreduce.am.resource.mb</name><value>512</value></property>
  <property><name>yarn.app.mapreduce.am.command-opts</name><value>@JVM@</value></property>
  <property><name>mapreduce.map.memory.mb</name><value>512</value></property>
  <property><name>mapreduce.map.java.opts</name><value>@JVM@</value></property>
  <property><name>mapreduce.reduce.memory.mb</name><value>512</value></property>
  <property><name>mapreduce.reduce.java.opts</name><value>@JVM@</value></property>
  <property><name>mapreduce.task.io.sort.mb</name><value>16</value></property>

  <!-- Short waits. -->
  <property><name>yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms</name><value>100</value></property>
  <property><name>crunch.max.poll.interval</name><value>500</value></property>

  <!-- Attempts are repeated only when they fail. -->
  <property><name>mapreduce.map.speculative</name><value>false</value></property>
  <property><name>mapreduce.reduce.speculative</name><value>false</value></property>

  <!-- No history server runs. The checks read the history files themselves. -->
  <property><name>mapreduce.jobhistory.address</name><value></value></property>
  <property><name>mapreduce.jobhistory.jhist.format</name><value>json</value></property>
</configuration>
