<level version="2" dimensions="3" seed="1" sector-size="2km">
  <rocks min-radius="2m" max-radius="40m" per-km3="4000" gap="1m"/>
  <style preset="rocky" color="#b8a48e" weight="3"/>
  <style preset="shard" color="#b4d2e8"/>
  <ring inner-radius="0" outer-radius="200km" thickness="300m" thickness-feather="100m"/>
  <sphere radius="30m" mode="clear"/>
</level>
