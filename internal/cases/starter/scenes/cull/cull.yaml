# yaml-language-server: $schema=scene.schema.json
version: 1
about: A compute shader culls sprites into a list of commands, and one counted draw consumes it.
buffers:
  sprites: # x, y, half the side, padding
    type: float
    data: [
      [-0.5, -0.5, 0.25, 0], [0.5, -0.5, 0.25, 0], [3, 0, 0.25, 0], [-0.5, 0.5, 0.25, 0],
      [0, -2, 0.5, 0], [1, 1, 0.25, 0], [-4, 4, 1, 0], [0, 0, 0.125, 0]]
  commands: {length: 32} # room for 8 commands of 4 words
  count: {length: 1}
images:
  ids: {format: r32ui, size: [64, 64]}
programs:
  cull: {compute: cull.comp}
  sprite: {vertex: sprite.vert, fragment: sprite.frag}
steps:
  - clear: {buffer: count, value: 0}
  - dispatch:
      program: cull
      groups: [1, 1, 1]
      bind: {Sprites: sprites, Commands: commands, Count: count}
  - barrier: [command] # glcheck adds none of its own
  - draw:
      program: sprite
      color: [ids]
      topology: triangle_strip
      indirect: {commands: commands, count: count, max: 8}
      bind: {Sprites: sprites}
# Every buffer and image is compared between the driver and the reference.
# A check adds what you know must be true.
checks:
  - {buffer: commands, unordered: {record: 4, count: count}} # atomicAdd promises no order
  - {buffer: count, equals: [5]}
  - {image: ids, pixel: [32, 32], equals: [8]}
