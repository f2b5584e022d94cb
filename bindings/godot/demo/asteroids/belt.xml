<!-- A ring round a planet. The ship starts in the clearing. -->
<level version="2" seed="7" sector-size="10km">
  <rocks min-radius="9m" max-radius="190m" per-km2="110" exponent="2" gap="22m" max-spin="25"/>
  <style name="stone" weight="3" core="0.5" color="#c4b0a0"/>
  <style name="ice" preset="smooth" core="0.5" color="#96c8eb"/>
  <ring inner-radius="70000km" outer-radius="90000km" feather="2000km"/>
  <blob x="80000km" radius="200m" feather="40m" mode="clear"/>
  <rock name="first" style="stone" x="80000400m" y="105m" radius="135m" spin="3"/>
</level>
