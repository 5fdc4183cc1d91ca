version: 1
about: Each tile finds its range of depth, lists the lights that reach it, and shades with those.
# The mistake: the lights are culled before every invocation has added its depth to the range.
matrix:
  twin: [{name: sound, settle: "barrier();"}, {name: mistaken, settle: ""}]
buffers:
  lights: {type: float, length: 96, random: {seed: 6, min: 0, max: 1}}
images:
  depth: {format: depth32f, size: [48, 48], fill: 1}
  color: {format: rgba8, size: [48, 48]}
programs:
  depth: {vertex: glsl/props.vert, fragment: glsl/depth.frag}
  shade:
    compute: |
      #version 450
      #include "glsl/camera.glsl"
      layout(local_size_x = 8, local_size_y = 8) in;
      uniform sampler2D depth;
      layout(rgba8) writeonly uniform image2D color;
      layout(std430) readonly buffer Lights { vec4 lights[]; };
      const float RADIUS = 1.5;
      shared uint nearest, farthest, count, list[24];
      vec3 centre(uint light) { return lights[light].xyz * vec3(4, 2, -6) - vec3(2, 1, 2); }
      void main() {
          uint t = gl_LocalInvocationIndex;
          ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
          if (t == 0u) { nearest = 0x7F7FFFFFu; farthest = 0u; count = 0u; }
          barrier();
          vec3 p = viewPosition((vec2(pixel) + 0.5) / 48.0, texelFetch(depth, pixel, 0).r);
          atomicMin(nearest, floatBitsToUint(-p.z));
          atomicMax(farthest, floatBitsToUint(-p.z));
          ${twin.settle}
          if (t < 24u && -centre(t).z + RADIUS > uintBitsToFloat(nearest) && -centre(t).z - RADIUS < uintBitsToFloat(farthest))
              list[atomicAdd(count, 1u)] = t;
          barrier();
          vec3 sum = vec3(0.0);
          for (uint i = 0u; i < count; i++) {
              float falloff = max(1.0 - distance(centre(list[i]), p) / RADIUS, 0.0);
              sum += lights[list[i]].wxy * falloff * falloff;
          }
          imageStore(color, pixel, vec4(sum, 1.0));
      }
steps:
  - draw: {program: depth, depth: depth, vertices: {count: 654}, state: {depth_test: less}}
  - dispatch: {program: shade, groups: [6, 6, 1], bind: {depth: depth, color: color, Lights: lights}}
