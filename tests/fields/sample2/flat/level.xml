<!-- The level of the save beside it. Every release must open these files, so none of them may change. -->
<level version="2" seed="20" sector-size="1km">
  <style name="stone" color="#e8cdb0" weight="3"/>
  <style name="ice" preset="smooth" color="#bdf" tag="2"/>
  <style name="gold" preset="classic" weight="0"/>
  <rocks min-radius="4m" max-radius="60m" per-km2="40" gap="2m"/>
  <noise width="3km" height="3km" size="700m" threshold="0.4"/>
  <polygon points="0 0, 900m 0, 0 900m" feather="50m"/>
  <arc inner-radius="1km" outer-radius="1400m" span="120" angle="200" density="2"/>
  <blob x="-700m" y="600m" radius="300m" mode="clear"/>
  <rocks name="vein" min-radius="2m" max-radius="9m" per-km2="300" styles="gold: 3, stone" tag="7"/>
  <path rocks="vein" points="-1km -1km, 0 -600m, 1km -900m" width="150m" feather="40m"/>
  <rock name="base" x="500m" y="500m" radius="100m" style="ice" spin="3"/>
  <rock x="-500m" y="-200m" radius="70m" tag="9"/>
</level>
