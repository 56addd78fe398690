<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="40" tileheight="40" tilecount="112" columns="16">
 <image source="../art/terrain.png" width="640" height="280"/>
 <tile id="0"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="1"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="2"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="3"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="4"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="5"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="6"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="7"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="8"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="9"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="10"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="11"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="12"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="13"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="14"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="15"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="16"><objectgroup><object id="1" x="0" y="0"><polygon points="0,40 40,0 40,40"/></object></objectgroup></tile>
 <tile id="17"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="18"><objectgroup><object id="1" x="0" y="0"><polygon points="0,40 40,20 40,40"/></object></objectgroup></tile>
 <tile id="19"><objectgroup><object id="1" x="0" y="0"><polygon points="0,40 0,20 40,0 40,40"/></object></objectgroup></tile>
 <tile id="20"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="21"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="22"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="23"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="32"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="33"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="34"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="35"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="36"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="37"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="38"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="39"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="40"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="41"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="42"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="43"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="44"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="45"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="46"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="47"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="48"><objectgroup><object id="1" x="0" y="0"><polygon points="0,40 40,0 40,40"/></object></objectgroup></tile>
 <tile id="49"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="50"><objectgroup><object id="1" x="0" y="0"><polygon points="0,40 40,20 40,40"/></object></objectgroup></tile>
 <tile id="51"><objectgroup><object id="1" x="0" y="0"><polygon points="0,40 0,20 40,0 40,40"/></object></objectgroup></tile>
 <tile id="52"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="53"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="54"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="55"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="64"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="65"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="66"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="67"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="68"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="69"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="70"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="71"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="72"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="73"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="74"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="75"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="76"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="77"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="78"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="79"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="80"><objectgroup><object id="1" x="0" y="0"><polygon points="0,40 40,0 40,40"/></object></objectgroup></tile>
 <tile id="81"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="82"><objectgroup><object id="1" x="0" y="0"><polygon points="0,40 40,20 40,40"/></object></objectgroup></tile>
 <tile id="83"><objectgroup><object id="1" x="0" y="0"><polygon points="0,40 0,20 40,0 40,40"/></object></objectgroup></tile>
 <tile id="84"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="85"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="86"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="87"><objectgroup><object id="1" x="0" y="0" width="40" height="40"/></objectgroup></tile>
 <tile id="101">
  <properties>
   <property name="one_way" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="40" height="10"/>
  </objectgroup>
 </tile>
 <tile id="102"><objectgroup><object id="1" x="0" y="0"><polygon points="0,40 0,30 10,30 10,20 20,20 20,10 30,10 30,0 40,0 40,40"/></object></objectgroup></tile>
</tileset>
