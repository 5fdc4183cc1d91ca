version: 1
about: Ambient occlusion from the depth image, with a kernel in a uniform block.
# The mistake: the kernel is uploaded as tight vec3s, but std140 gives each 16 bytes.
matrix:
  twin: [{name: sound, floats: 32}, {name: mistaken, floats: 24}]
buffers:
  kernel: {type: float, length: "${twin.floats}", random: {seed: 7, min: -0.3, max: 0.3}}
images:
  depth: {format: depth32f, size: [48, 48], fill: 1, wrap: clamp_to_edge}
  occlusion: {format: r8, size: [48, 48]}
programs:
  depth: {vertex: glsl/props.vert, fragment: glsl/depth.frag}
  occlude:
    vertex: glsl/fullscreen.vert
    fragment: |
      #version 450
      #include "glsl/camera.glsl"
      #include "glsl/hash.glsl"
      uniform sampler2D depth;
      layout(std140) uniform Kernel { vec3 kernel[8]; };
      in vec2 uv;
      out float open;
      void main() {
          vec3 p = viewPosition(uv, texture(depth, uv).r), n = normalize(cross(dFdx(p), dFdy(p)));
          vec3 mirror = normalize(vec3(random2(ivec2(gl_FragCoord.xy) & 3) - 0.5, 0.3));
          float hidden = 0.0;
          for (int i = 0; i < 8; i++) {
              vec3 ray = reflect(kernel[i], mirror), probe = p + (dot(ray, n) < 0.0 ? -ray : ray);
              float z = -linearDepth(texture(depth, probe.xy * FOCAL / -probe.z * 0.5 + 0.5).r);
              hidden += (z >= probe.z + 0.025 ? 1.0 : 0.0) * smoothstep(0.0, 1.0, 0.5 / abs(p.z - z));
          }
          open = 1.0 - hidden / 8.0;
      }
steps:
  - draw: {program: depth, depth: depth, vertices: {count: 654}, state: {depth_test: less}}
  - draw: {program: occlude, color: [occlusion], bind: {depth: depth, Kernel: kernel}, vertices: {count: 3}}
