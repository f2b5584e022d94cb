<?xml version="1.0" encoding="UTF-8"?>
<!-- A level in 3D: a planet's ring, 1 km thick. The planet is at the origin, and (100,000 km, 0, 0) is in the ring. -->
<level version="2" dimensions="3" seed="1610" sector-size="2km"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <style name="ice" preset="smooth" color="#dcebf5" weight="3"/>
  <style name="stone" preset="rocky" color="#b9a590"/>
  <style name="shard" preset="shard" color="#9cc8e6" weight="0"/>

  <rocks min-radius="2m" max-radius="80m" per-km3="2000" exponent="3" gap="4m" max-spin="25"/>
  <ring inner-radius="75000km" outer-radius="137000km" thickness="1km" feather="2000km"/>
  <ring inner-radius="117500km" outer-radius="122000km" thickness="2km" feather="300km" thickness-feather="0" mode="clear"/>

  <!-- A moonlet in a clearing, with a shell of splinters around it. -->
  <rock name="moonlet" x="100002km" radius="300m" style="stone" tilt="20" spin="0.5"/>
  <sphere x="100002km" radius="900m" feather="300m" mode="clear" rocks=""/>
  <rocks name="splinters" min-radius="1m" max-radius="8m" per-km3="6000" styles="shard"/>
  <shell rocks="splinters" x="100002km" inner-radius="450m" outer-radius="700m" feather="100m"/>

  <!-- A faint outer ring, tilted against the first. -->
  <ring inner-radius="160000km" outer-radius="175000km" thickness="200km" tilt="6" feather="4000km" density="0.002"/>
</level>
