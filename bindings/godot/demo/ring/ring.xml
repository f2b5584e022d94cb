<level version="2" dimensions="3" seed="4" sector-size="2km">
  <rocks min-radius="1" max-radius="30" per-km3="60000" exponent="2.9" gap="0.5" max-spin="25"/>
  <style name="stone" preset="rocky" color="#c4ab92" weight="5"/>
  <style name="dust" preset="smooth" color="#a8917f" weight="2"/>
  <style name="ice" preset="shard" color="#c4def0" weight="2"/>
  <ring inner-radius="5.4km" outer-radius="7km" feather="300" thickness="90" thickness-feather="45"/>
  <ring inner-radius="7.3km" outer-radius="9.6km" feather="200" thickness="110" thickness-feather="55"/>
  <ring inner-radius="7km" outer-radius="9.8km" feather="500" thickness="460" thickness-feather="200" density="0.09"/>
</level>
