# Covers: one input of a counted draw changing alone between two calls, and then back. A triangle adds up what it
# gets from each input. All give 0 at first, and the changed one gives `gives`, so only the middle call adds anything.
# The last call draws twice, so that a value that arrives one call late does not give the same sum.
# Leaves out: the call's own arguments (changing-call), and fixed-function state (mask/state-tests).
version: 1
about: A counted draw reads the uniforms, ranges, textures and attributes that were set just before it.
rules: [IC-1, RAS-6]
matrix:
  change:
    - name: uniform
      <<: &usual
        uniform: 0
        block: {buffer: zeros, size: 16}
        storage: {buffer: zeros, size: 16}
        texture: {image: texels}
        image: {image: texels, layer: 0}
        attribute: &attribute {buffer: zeros, components: 1}
        constant: 0
        gives: 7
      uniform: 7
    - {name: block-buffer, <<: *usual, block: {buffer: sevens, size: 16}}
    - {name: block-offset, <<: *usual, block: {buffer: zeros, offset: 256, size: 16}}
    - {name: storage-buffer, <<: *usual, storage: {buffer: sevens, size: 16}}
    - {name: storage-offset, <<: *usual, storage: {buffer: zeros, offset: 256, size: 16}}
    - {name: storage-size, <<: *usual, storage: {buffer: zeros, size: 32}, gives: ${(32 - 16) / 4}}
    - {name: texture, <<: *usual, texture: {image: other}}
    - {name: sampler, <<: *usual, texture: {image: texels, sampler: {wrap: clamp_to_edge}}}
    - {name: swizzle, <<: *usual, texture: {image: texels, swizzle: 1gba}, gives: 1}
    - {name: image-layer, <<: *usual, image: {image: texels, layer: 1}}
    - {name: attribute-buffer, <<: *usual, attribute: {<<: *attribute, buffer: sevens}}
    - {name: attribute-offset, <<: *usual, attribute: {<<: *attribute, offset: 256}}
    - {name: attribute-stride, <<: *usual, attribute: {<<: *attribute, stride: 128}} # the last vertex, 2, is at 256
    - {name: attribute-divisor, <<: *usual, attribute: {<<: *attribute, divisor: 1}} # the base instance, 64, is at 256
    - {name: constant, <<: *usual, constant: 7}
buffers:
  zeros: {type: int, length: 68} # but for the 7s from byte 256
  sevens: {type: int, length: 4, fill: 7}
  record: {fill: [3, 1, 0, 64], length: 8}
  count: {data: [2]}
  totals: {type: int, length: 2}
images:
  texels: {format: r32i, size: [2, 1], layers: 2, data: [0, 7, 7, 7]}
  other: {format: r32i, size: [2, 1], layers: 2, fill: 7}
programs:
  add:
    vertex: |
      #version 450
      #include "../glsl/cover.glsl"
      in int fetched, constant;
      flat out int value;

      void main() {
          value = fetched + constant;
          gl_Position = coverTarget(gl_VertexID, 0.5);
      }
    fragment: |
      #version 450
      uniform int plain;
      layout(std140) uniform Block { int inBlock; };
      layout(std430) readonly buffer Storage { int inStorage[]; };
      uniform isampler2DArray sampled;
      layout(r32i) readonly uniform iimage2D loaded;
      layout(std430) buffer Totals { int triangles, sum; };
      flat in int value;

      void main() {
          int texel = textureLod(sampled, vec3(1.25, 0.5, 0.0), 0.0).x; // texel 0 if it repeats, and 1 if it clamps
          atomicAdd(triangles, 1);
          atomicAdd(sum, value + plain + inBlock + inStorage[0] + inStorage.length() - 4 + texel + imageLoad(loaded, ivec2(0)).x);
      }
steps:
  - upload: {buffer: zeros, offset: 256, data: [7, 7, 7, 7]}
  - draw: &first
      program: add
      size: [1, 1]
      indirect: {commands: record, count: count, max: 1}
      uniforms: {plain: 0}
      bind: {Totals: totals, Block: {buffer: zeros, size: 16}, Storage: {buffer: zeros, size: 16}, sampled: texels, loaded: {image: texels, layer: 0}}
      attributes: {fetched: *attribute}
      constants: {constant: [0, 0, 0, 1]}
  - draw:
      <<: *first
      uniforms: {plain: ${change.uniform}}
      bind: {Totals: totals, Block: ${change.block}, Storage: ${change.storage}, sampled: ${change.texture}, loaded: ${change.image}}
      attributes: {fetched: ${change.attribute}}
      constants: {constant: [${change.constant}, 0, 0, 1]}
  - draw: {<<: *first, indirect: {commands: record, count: count, max: 2}}
checks:
  - {buffer: totals, equals: [${1 + 1 + 2}, ${change.gives}]}
