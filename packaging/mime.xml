<?xml version="1.0" encoding="UTF-8"?>
<!-- The kinds of file for which a file manager offers Trustbench. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/graphml+xml">
    <comment>GraphML network</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.graphml"/>
  </mime-type>
  <mime-type type="application/gexf+xml">
    <comment>GEXF network</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.gexf"/>
  </mime-type>
  <!-- The Geography Markup Language has the same extension, and is XML. -->
  <mime-type type="text/x-graph-gml">
    <comment>GML network</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.gml"/>
    <magic priority="30">
      <match type="string" offset="0:1024" value="graph">
        <match type="string" offset="0:1024" value="["/>
      </match>
    </magic>
  </mime-type>
</mime-info>
