# Covers: conditional rendering of each kind of command. Some GPUs skip the records past a count with the same predicate
# that holds the condition, so a second counted draw shows that it is kept, and a last one that it ends.
# The query's triangle loses all its samples to a mask, or keeps them. Each counted draw has two triangles.
# Leaves out: the modes that do not wait, which may always draw (RAS-15).
version: 1
about: A failed condition drops counted draws, dispatches, clears and blits, and nothing after it.
rules: [IC-9, SM-18]
matrix:
  mask: [0, 1]
  mode: [{name: plain, inverted: false, flips: 0}, {name: inverted, inverted: true, flips: 1}]
  query: [samples_passed, any_samples_passed]
buffers:
  result: {length: 1}
  records: {fill: [3, 1, 0, 0], length: 12}
  count: {data: [2]}
  sizes: {data: [2, 1, 1]}
  drawn: &totals {type: int, length: 2}
  afterwards: *totals
  groups: {length: 1}
images:
  probe: {format: r8, size: [1, 1], samples: 4}
  cleared: &flag {format: r8, size: [2, 2]}
  blitted: *flag
  white: {<<: *flag, fill: 1}
programs:
  mask: {vertex: ../glsl/layers.vert, fragment: ../glsl/mask.frag}
  add: {vertex: ../glsl/instances.vert, fragment: ../glsl/total.frag}
  count:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      layout(std430) buffer Groups { uint groups; };

      void main() { atomicAdd(groups, 1u); }
steps:
  - draw: {program: mask, color: probe, uniforms: {mask: "${mask * 0xF}"}, vertices: {count: 3}, query: {buffer: result, kind: ${query}}}
  - draw: &counted
      program: add
      size: [1, 1]
      bind: {Totals: drawn}
      indirect: &list {commands: records, count: count, max: 3}
      condition: &if {buffer: result, inverted: ${mode.inverted}}
  - draw: *counted
  - dispatch: {program: count, groups: 1, bind: {Groups: groups}, condition: *if}
  - dispatch: {program: count, indirect: {buffer: sizes}, bind: {Groups: groups}, condition: *if}
  - clear_framebuffer: {color: cleared, color_value: [1, 1, 1, 1], condition: *if}
  - blit: {from: white, to: blitted, condition: *if}
  - draw: {program: add, size: [1, 1], bind: {Totals: afterwards}, indirect: *list}
checks:
  - {buffer: drawn, equals: "${(mask ^ mode.flips) * 2 * 2}"}
  - {buffer: groups, equals: "${(mask ^ mode.flips) * (1 + 2)}"}
  - {image: cleared, equals: "${mask ^ mode.flips}"}
  - {image: blitted, equals: "${mask ^ mode.flips}"}
  - {buffer: afterwards, equals: 2}
