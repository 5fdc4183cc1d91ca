version: 1
about: Bounding spheres are tested against a coarse image of the farthest depths, and set their bit if they may be seen.
# The mistake: the coarse image is stored to and then sampled, but the barrier has the bit for image loads.
matrix:
  twin: [{name: sound, bit: texture_fetch}, {name: mistaken, bit: shader_image_access}]
buffers:
  # Behind the large ball, before it, under the floor, and in the sky.
  spheres: {type: float, data: [-1.2, 0.45, -1.7, 0.1, -0.4, 1, 1.5, 0.1, 0, -1.5, -1, 0.2, 1, 2, -3, 0.3]}
  visible: {length: 1}
images:
  depth: {format: depth32f, size: [64, 64], fill: 1}
  coarse: {format: r32f, size: [16, 16], wrap: clamp_to_edge}
programs:
  depth: {vertex: glsl/props.vert, fragment: glsl/depth.frag}
  reduce:
    compute: |
      #version 450
      layout(local_size_x = 16, local_size_y = 16) in;
      uniform sampler2D depth;
      layout(r32f) writeonly uniform image2D coarse;
      void main() {
          vec2 uv = (vec2(gl_GlobalInvocationID.xy) * 4.0 + 1.0) / 64.0;
          vec4 d = max(max(textureGather(depth, uv), textureGatherOffset(depth, uv, ivec2(2, 0))),
                       max(textureGatherOffset(depth, uv, ivec2(0, 2)), textureGatherOffset(depth, uv, ivec2(2, 2))));
          imageStore(coarse, ivec2(gl_GlobalInvocationID.xy), vec4(max(max(d.x, d.y), max(d.z, d.w))));
      }
  test:
    compute: |
      #version 450
      #include "glsl/camera.glsl"
      layout(local_size_x = 4) in;
      uniform sampler2D coarse;
      layout(std430) readonly buffer Spheres { vec4 spheres[]; };
      layout(std430) buffer Visible { uint visible; };
      void main() {
          vec4 sphere = spheres[gl_GlobalInvocationID.x];
          vec3 low = vec3(1.0), high = vec3(0.0);
          for (int i = 0; i < 8; i++) {
              vec4 clip = projection() * view() * vec4(sphere.xyz + sphere.w * (vec3(i & 1, i >> 1 & 1, i >> 2) * 2.0 - 1.0), 1.0);
              vec3 window = clip.xyz / clip.w * 0.5 + 0.5;
              low = min(low, window);
              high = max(high, window);
          }
          float farthest = max(max(textureLod(coarse, low.xy, 0.0).r, textureLod(coarse, high.xy, 0.0).r),
                               max(textureLod(coarse, vec2(low.x, high.y), 0.0).r, textureLod(coarse, vec2(high.x, low.y), 0.0).r));
          if (low.z <= farthest) atomicOr(visible, 1u << gl_GlobalInvocationID.x);
      }
steps:
  - draw: {program: depth, depth: depth, vertices: {count: 654}, state: {depth_test: less}}
  - dispatch: {program: reduce, groups: [1, 1, 1], bind: {depth: depth, coarse: coarse}}
  - barrier: ${twin.bit}
  - dispatch: {program: test, groups: [1, 1, 1], bind: {coarse: coarse, Spheres: spheres, Visible: visible}}
checks:
  - {buffer: visible, equals: 0b1010}
