# Covers: what sets the pixel modes apart from the sample modes. Layers take turns on
# the left and the right part of each pixel, so neighbours in the order share no
# sample. A first pass finds each part's samples; after that, only the invocation
# with the lowest of them signs, so a fragment signs once at any shading rate.
# Leaves out: the sample modes, under which this would be a race.
version: 1
about: A pixel lock orders fragments of one pixel that have no sample in common.
rules: [IL-1, IL-2]
matrix:
  order: [ordered, unordered]
  samples: [2, 4, 8, 16]
  shading: [0, 1]
images:
  parts: {format: r32ui, size: [1, 16], layers: 2}
  ledger: {format: r32ui, size: [1, 16]}
programs:
  survey:
    vertex: &parts |
      #version 450
      #include "../glsl/rectangle.glsl"
      flat out uint layer;

      void main() {
          const float split = 15.0 / 32.0;
          layer = uint(gl_VertexID / 6 + 1);
          vec4 part = layer % 2u == 0u ? vec4(-1.0, -1.0, split, 19.0) : vec4(split, -1.0, 2.0, 19.0);
          gl_Position = vec4(rectangleCorner(gl_VertexID % 6, part, vec2(1.0, 16.0)), 0.0, 1.0);
      }
    fragment: |
      #version 450
      layout(r32ui) uniform uimage2DArray parts;
      flat in uint layer;

      void main() { imageAtomicOr(parts, ivec3(gl_FragCoord.xy, layer % 2u), uint(gl_SampleMaskIn[0])); }
  sign:
    vertex: *parts
    defines: {INTERLOCK_MODE: pixel_interlock_${order}, ORDERED: ${order == "ordered"}}
    fragment: |
      #version 450
      #include "blend/interlock.glsl"
      #include "../glsl/entry.glsl"
      #include "../glsl/dawdle.glsl"
      layout(r32ui) readonly uniform uimage2DArray parts;
      layout(r32ui) coherent uniform uimage2D ledger;
      flat in uint layer;

      void main() {
          ivec2 pixel = ivec2(gl_FragCoord.xy);
          uint part = imageLoad(parts, ivec3(pixel, layer % 2u)).x;
          bool leads = (uint(gl_SampleMaskIn[0]) & part & ~(part - 1u)) != 0u;
          uint late = layer + dawdle(layer % 16u == 1u ? 100u : 0u);
          beginInterlock();
          if (leads) imageStore(ledger, pixel, uvec4(visit(imageLoad(ledger, pixel).x, late)));
          endInterlock();
      }
steps:
  - draw: {program: survey, size: [1, 16], samples: ${samples}, vertices: {count: 12}, bind: {parts: parts}}
  - barrier: shader_image_access
  - draw:
      program: sign
      size: [1, 16]
      samples: ${samples}
      state: {sample_shading: ${shading}}
      vertices: {count: 600}
      bind: {parts: parts, ledger: ledger}
checks: # an entry is 1000 * visits + the highest layer; see entry.glsl
  - {image: parts, ignore: true}
  # A legal pattern could have all its samples in one part, which only the 50 even or the 50 odd layers reach.
  - {image: ledger, one_of: [${100 * 1000 + 100}, ${50 * 1000 + 100}, ${50 * 1000 + 99}]}
control: {defines: {INTERLOCK_NONE: 1}}
