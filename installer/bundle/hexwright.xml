<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-hexwright">
    <comment>Hexwright game</comment>
    <comment xml:lang="fi">Hexwright-peli</comment>
    <comment xml:lang="hu">Hexwright-játék</comment>
    <comment xml:lang="ru">Игра Hexwright</comment>
    <glob pattern="*.hexw"/>
  </mime-type>
</mime-info>
