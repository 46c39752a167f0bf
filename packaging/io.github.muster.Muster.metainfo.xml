<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>io.github.muster.Muster</id>
  <name>Muster</name>
  <summary>Find the cheapest fleet of rented GPUs and machines</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Muster shows offers from GPU marketplaces and clouds, counts what each would really cost for your job, and
      finds the cheapest fleet that keeps every rule. It says what each rule costs, and exports the list to the
      tools that launch fleets. It plans; it never rents or spends.
    </p>
  </description>
  <launchable type="desktop-id">io.github.muster.Muster.desktop</launchable>
  <provides>
    <binary>muster</binary>
    <binary>muster-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="1.0.0" date="2026-12-25"/>
  </releases>
</component>
