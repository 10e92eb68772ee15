<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-land-on-fire">
    <comment>Land on Fire package</comment>
    <sub-class-of type="application/zip"/>
    <icon name="land-on-fire"/>
    <glob pattern="*.lof"/>
  </mime-type>
</mime-info>
