<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property><name>dfs.replication</name><value>1</value></property>

  <!-- Crunch gives a mapper a block of intermediate files, and each job should have several. -->
  <property><name>dfs.namenode.fs-limits.min-block-size</name><value>0</value></property>
  <property><name>dfs.blocksize</name><value>512k</value></property>

  <!-- A file is closed without waiting long for its last block to be reported. -->
  <property><name>dfs.client.block.write.locateFollowingBlock.initial.delay.ms</name><value>20</value></property>
  <property><name>dfs.client.block.write.locateFollowingBlock.retries</name><value>10</value></property>
</configuration>
