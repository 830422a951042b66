<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-heuriscope-run">
    <comment>Heuriscope run</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="heuriscope"/>
    <glob pattern="*.hsrun"/>
  </mime-type>
  <mime-type type="application/x-heuriscope-study">
    <comment>Heuriscope study</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="heuriscope"/>
    <glob pattern="*.hsstudy"/>
  </mime-type>
  <mime-type type="text/x-tsplib">
    <comment>TSPLIB instance</comment>
    <sub-class-of type="text/plain"/>
    <icon name="heuriscope"/>
    <glob pattern="*.tsp"/>
    <glob pattern="*.atsp"/>
  </mime-type>
</mime-info>
