# Covers: targets from one pixel to 4,096 wide, on and beside the sizes of quads and tiles.
# On a large one whole layers are too far apart in time to race, so it gets stacks of small
# squares, whose layers are in flight together, and then one huge triangle.
# Leaves out: multisampling.
version: 1
about: The lock holds on every pixel of a target of any shape, and far from the origin.
rules: [IL-1, IL-2]
matrix:
  size:
    - {name: 1x1, width: 1, height: 1}
    - {name: 2x2, width: 2, height: 2}
    - {name: 3x1, width: 3, height: 1}
    - {name: 1x7, width: 1, height: 7}
    - {name: 9x5, width: 9, height: 5}
    - {name: 16x16, width: 16, height: 16}
    - {name: 17x17, width: 17, height: 17}
    - {name: 65x3, width: 65, height: 3}
    - {name: 3x65, width: 3, height: 65}
    - {name: 33x31, width: 33, height: 31}
    - {name: 256x256, width: 256, height: 256}
    - {name: 4096x8, width: 4096, height: 8}
    - {name: 8x4096, width: 8, height: 4096}
    - {name: 1024x512, width: 1024, height: 512}
  drawing:
    - {name: layers, vertices: ${3 * 48}, uniforms: {}, checks: [{image: ledger, equals: ${48 * 1000 + 48}}]}
    - name: stacks
      vertices: ${6 * (16 * 32 + 1)}
      uniforms: {size: &size [${size.width}, ${size.height}]}
      checks: # the first and the last stack have 32 squares and the cover, layer 33; a corner between them has only the cover
        - {image: ledger, region: [0, 0, 5, 5], equals: ${33 * 1000 + 33}}
        - {image: ledger, region: [${size.width - 5}, ${size.height - 5}, 5, 5], equals: ${33 * 1000 + 33}}
        - {image: ledger, pixel: [0, ${size.height - 1}], equals: ${1 * 1000 + 33}}
  order: [ordered, unordered]
when: ${(drawing == "stacks") == (size.width * size.height > 2000) && (size.width * size.height < 100000 || order == "ordered")}
images:
  ledger: {format: r32ui, size: *size}
programs:
  sign:
    vertex: ../glsl/${drawing.name}.vert
    fragment: ../glsl/pixel_ledger.frag
    defines: {INTERLOCK_MODE: pixel_interlock_${order}, ORDERED: ${order == "ordered"}}
steps:
  - draw: {program: sign, size: *size, uniforms: ${drawing.uniforms}, vertices: {count: ${drawing.vertices}}, bind: {ledger: ledger}}
checks: ${drawing.checks} # an entry is 1000 * visits + the highest layer; see entry.glsl
control: {defines: {INTERLOCK_NONE: 1}}
