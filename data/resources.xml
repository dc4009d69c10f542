<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/dev/hitbox/Hitbox/icons/scalable/apps">
    <file>dev.hitbox.Hitbox.svg</file>
  </gresource>
</gresources>
