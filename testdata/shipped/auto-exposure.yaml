version: 1
about: A histogram of log luminance gives the exposure, which adapts over time.
# The mistake: black pixels, of which the sky has many, reach log2.
matrix:
  twin: [{name: sound, black: "if (luminance < 0.005) return 0u;"}, {name: mistaken, black: ""}]
buffers:
  bins: {length: 64}
  exposure: {type: float, data: [1]}
images:
  hdr: {format: rgba16f, size: [48, 48]}
  depth: {format: depth32f, size: [48, 48], fill: 1}
programs:
  lit: {vertex: glsl/props.vert, fragment: glsl/lambert.frag}
  count:
    compute: |
      #version 450
      layout(local_size_x = 8, local_size_y = 8) in;
      uniform sampler2D hdr;
      layout(std430) buffer Bins { uint bins[64]; };
      shared uint local[64];
      uint binOf(vec3 color) {
          float luminance = dot(color, vec3(0.2126, 0.7152, 0.0722));
          ${twin.black}
          return uint(clamp((log2(luminance) + 8.0) / 12.0, 0.0, 1.0) * 62.0 + 1.0);
      }
      void main() {
          local[gl_LocalInvocationIndex] = 0u;
          barrier();
          atomicAdd(local[binOf(texelFetch(hdr, ivec2(gl_GlobalInvocationID.xy), 0).rgb)], 1u);
          barrier();
          atomicAdd(bins[gl_LocalInvocationIndex], local[gl_LocalInvocationIndex]);
      }
  adapt:
    compute: |
      #version 450
      layout(local_size_x = 64) in;
      layout(std430) readonly buffer Bins { uint bins[64]; };
      layout(std430) buffer Exposure { float exposure; };
      shared uint weighted[64];
      void main() {
          uint t = gl_LocalInvocationIndex;
          weighted[t] = bins[t] * t;
          for (uint stride = 32u; stride > 0u; stride >>= 1) {
              barrier();
              if (t < stride) weighted[t] += weighted[t + stride];
          }
          if (t == 0u) {
              float bin = float(weighted[0]) / max(48.0 * 48.0 - float(bins[0]), 1.0) - 1.0;
              exposure = mix(exposure, 0.18 / exp2(bin / 62.0 * 12.0 - 8.0), 1.0 - exp(-0.5));
          }
      }
steps:
  - draw: {program: lit, color: [hdr], depth: depth, uniforms: {brightness: 4}, vertices: {count: 654}, state: {depth_test: less}}
  - dispatch: {program: count, groups: [6, 6, 1], bind: {hdr: hdr, Bins: bins}}
  - barrier: shader_storage
  - dispatch: {program: adapt, groups: [1, 1, 1], bind: {Bins: bins, Exposure: exposure}}
