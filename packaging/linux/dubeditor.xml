<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dubeditor-project">
    <comment>dubeditor project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="dubeditor"/>
    <glob pattern="*.dub"/>
  </mime-type>
</mime-info>
