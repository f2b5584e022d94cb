<level version="2" dimensions="3" seed="2" sector-size="1km">
  <rocks min-radius="2" max-radius="12" per-km3="8000" max-spin="60"/>
  <style name="stone" preset="rocky" color="#ff8000"/>
  <ring inner-radius="0" outer-radius="90AU" thickness="200"/>
  <rock x="10" y="60" z="20" radius="8" spin="30" tag="5"/>
</level>
