<?xml version="1.0" encoding="UTF-8"?>
<!-- A disc of rocks, 200 km wide, with a clearing at its centre. The manual's page on levels lists all that may stand here. -->
<level version="2" seed="1" sector-size="2km">
  <rocks min-radius="2m" max-radius="25m" per-km2="3000" gap="2m"/>
  <style name="stone" preset="rocky" color="#e8cdb0" weight="3"/>
  <style name="ice" preset="smooth" color="#b4deff"/>
  <ring inner-radius="30m" outer-radius="100km"/>
</level>
