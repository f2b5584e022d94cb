<?xml version="1.0" encoding="UTF-8"?>
<!-- The Sun is at the origin, and Jupiter at 5.2 AU on the +x axis, moving counter-clockwise.
     The belts are where the real ones are, and far more crowded, so that there is something to fly through. -->
<level version="2" seed="1801" sector-size="50km"
       xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="level.xsd">
  <rocks min-radius="10m" max-radius="2km" per-km2="1" exponent="2.6" gap="20m"/>
  <style name="stone" preset="rocky" weight="6" color="#e8cdb0"/>
  <style name="ice" preset="smooth" weight="2" color="#b4deff"/>
  <style name="iron" preset="rocky" weight="1" cuts="10" craters="1" max-aspect="2.4" color="#ec9c70"/>

  <!-- The main belt, and the Kirkwood gaps at the 3:1, 5:2 and 7:3 resonances with Jupiter. -->
  <ring inner-radius="2.06AU" outer-radius="3.28AU" feather="0.15AU"/>
  <ring inner-radius="2.44AU" outer-radius="2.56AU" feather="0.04AU" mode="clear" density="0.95"/>
  <ring inner-radius="2.78AU" outer-radius="2.87AU" feather="0.03AU" mode="clear" density="0.9"/>
  <ring inner-radius="2.93AU" outer-radius="2.99AU" feather="0.02AU" mode="clear" density="0.7"/>

  <!-- The rubble of a collision, where the sample game starts. -->
  <blob x="2.7AU" y="0.1AU" radius="60km" density="63"/>

  <!-- The Greeks lead Jupiter by 60 degrees, and the Trojans trail it. -->
  <arc inner-radius="4.7AU" outer-radius="5.7AU" angle="60" span="55" feather="0.5AU" density="0.9"/>
  <arc inner-radius="4.7AU" outer-radius="5.7AU" angle="-60" span="55" feather="0.5AU" density="0.7"/>

  <!-- The Hildas: a triangle, with its corners opposite Jupiter and just inside the Greeks and the Trojans. -->
  <ring inner-radius="3.35AU" outer-radius="4.05AU" feather="0.3AU" density="0.1"/>
  <blob x="-4.1AU" y="0" radius="0.65AU" density="0.6"/>
  <blob x="2.05AU" y="3.55AU" radius="0.65AU" density="0.6"/>
  <blob x="2.05AU" y="-3.55AU" radius="0.65AU" density="0.6"/>

  <!-- The Kuiper belt, and its classical core. -->
  <ring inner-radius="30AU" outer-radius="50AU" feather="7AU" density="0.06"/>
  <ring inner-radius="39AU" outer-radius="48AU" feather="3AU" density="0.12"/>

  <!-- An invented belt of spiral streams, from 56 to 80 AU. `cargo run` with the paint_belt example draws it. -->
  <picture file="outer-belt.png" width="160AU" height="160AU" density="0.25"/>

  <rock name="Ceres" x="2.77AU" y="0" radius="470km" style="ice" spin="0.011" tag="1"/>
  <rock name="Vesta" x="0" y="2.36AU" radius="263km" style="stone" spin="0.019" tag="4"/>
</level>
