<level version="2" dimensions="3" seed="4" sector-size="2km">
  <rocks min-radius="0.8" max-radius="24" per-km3="190000" exponent="3" gap="0.5" max-spin="25"/>
  <style name="stone" preset="rocky" craters="36" color="#ab9c8e" weight="5"/>
  <style name="dust" preset="smooth" color="#7d726c" weight="2"/>
  <style name="ice" preset="shard" color="#aecbe0" weight="1.5"/>
  <ring inner-radius="5.4km" outer-radius="7km" feather="300" thickness="70" thickness-feather="35"/>
  <ring inner-radius="7.3km" outer-radius="9.6km" feather="200" thickness="110" thickness-feather="55"/>
  <ring inner-radius="7km" outer-radius="9.8km" feather="500" thickness="440" thickness-feather="200" density="0.09"/>

  <!-- The rocks that the ship meets first. -->
  <rock x="-85" y="-8687" z="108" radius="11" style="stone" seed="1" tilt="7" spin="4"/>
  <rock x="-26" y="-8643" z="116" radius="13" style="stone" seed="14" tilt="98" spin="4"/>
  <rock x="-170" y="-8636" z="144" radius="11" style="stone" seed="0" tilt="0" spin="4"/>
  <rock x="-86" y="-8650" z="135" radius="9" style="stone" seed="8" tilt="56" spin="4"/>
  <rock x="-56" y="-8514" z="182" radius="10" style="stone" seed="2" tilt="14" spin="4"/>
  <rock x="-48" y="-8664" z="107" radius="4" style="ice" seed="6" tilt="42" spin="4"/>
</level>
