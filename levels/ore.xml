<?xml version="1.0" encoding="UTF-8"?>
<!-- A world to mine, 40 km wide: clumps of stone, a belt of ice, a field of iron, and a vein of gold through them all. -->
<level version="2" seed="49" sector-size="2km"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <style name="stone" color="#e8cdb0"/>
  <style name="ice" preset="smooth" color="#b4deff" weight="0" tag="1"/>
  <style name="iron" cuts="10" craters="1" color="#ec9c70" weight="0" tag="2"/>
  <style name="gold" color="#ffd23c" weight="0" tag="3"/>

  <rocks min-radius="8m" max-radius="250m" per-km2="60" gap="10m"/>
  <noise width="40km" height="40km" size="4km" feather="3km"/>

  <rocks name="ice belt" min-radius="20m" max-radius="120m" per-km2="40" gap="10m" styles="ice: 9, stone"/>
  <ring rocks="ice belt" inner-radius="12km" outer-radius="16km" feather="1.5km"/>

  <rocks name="iron field" min-radius="10m" max-radius="60m" per-km2="120" gap="10m" styles="iron"/>
  <polygon rocks="iron field" points="-9km 1km, -3km 3km, -5km 5km, -2km 9km, -8km 7km" feather="400m"/>

  <rocks name="vein" min-radius="4m" max-radius="20m" per-km2="500" gap="4m" styles="gold"/>
  <path rocks="vein" points="-6km -17km, -3km -9km, 1km -1km, 7km 2km, 10km 8km, 17km 11km" width="700m" feather="350m"/>

  <!-- Nothing is near the base. -->
  <blob radius="700m" feather="200m" mode="clear"/>
  <rock name="base" y="350m" radius="200m" style="iron" spin="1"/>
</level>
