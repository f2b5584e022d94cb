<!-- The level of the save beside it. Every release must open these files, so none of them may change. -->
<level version="2" dimensions="3" seed="21" sector-size="1km">
  <style name="stone"/>
  <style name="ice" preset="shard" color="#9cc8e6"/>
  <rocks min-radius="4m" max-radius="60m" per-km3="300"/>
  <ring inner-radius="600m" outer-radius="1200m" thickness="200m" tilt="25" feather="60m"/>
  <shell inner-radius="200m" outer-radius="350m"/>
  <box x="900m" width="300m" height="400m" thickness="2km" mode="clear"/>
  <rock name="base" x="500m" y="500m" z="-400m" radius="100m" style="ice" tilt="30" spin="3"/>
</level>
