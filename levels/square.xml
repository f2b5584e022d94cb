<?xml version="1.0" encoding="UTF-8"?>
<!-- Four million rocks, spread evenly over a square 1000 km wide. -->
<level version="2" seed="7" sector-size="10km"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <rocks min-radius="5m" max-radius="200m" per-km2="4"/>
  <style name="stone" color="#e8cdb0"/>
  <rectangle x="0" y="0" width="1000km" height="1000km" density="1"/>
</level>
