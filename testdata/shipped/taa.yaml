version: 1
about: Temporal anti-aliasing clamps the history to the mean and deviation of the new frame's neighbourhood.
# The mistake: the history is updated in place, while other invocations still reproject from it.
matrix:
  twin: [{name: sound, target: resolved}, {name: mistaken, target: history}]
images:
  history: &frame {format: rgba16f, size: [48, 48], filter: linear, wrap: clamp_to_edge}
  frame: *frame
  resolved: *frame
  depth: {format: depth32f, size: [48, 48], fill: 1}
programs:
  lit: {vertex: glsl/props.vert, fragment: glsl/lambert.frag}
  blend:
    compute: |
      #version 450
      layout(local_size_x = 8, local_size_y = 8) in;
      uniform sampler2D frame, history;
      layout(rgba16f) writeonly uniform image2D resolved;
      uniform vec2 motion;
      void main() {
          ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
          vec3 mean = vec3(0.0), square = vec3(0.0);
          for (int i = 0; i < 9; i++) {
              vec3 c = texelFetch(frame, clamp(pixel + ivec2(i % 3, i / 3) - 1, 0, 47), 0).rgb;
              mean += c / 9.0;
              square += c * c / 9.0;
          }
          vec3 deviation = sqrt(max(square - mean * mean, 0.0));
          vec3 old = clamp(textureLod(history, (vec2(pixel) + 0.5 - motion) / 48.0, 0.0).rgb, mean - deviation, mean + deviation);
          imageStore(resolved, pixel, vec4(mix(old, texelFetch(frame, pixel, 0).rgb, 0.1), 1.0));
      }
steps:
  - draw: &lit {program: lit, color: [history], depth: depth, uniforms: {jitter: [-0.01, 0.007]}, vertices: {count: 654}, state: {depth_test: less}}
  - clear: {image: depth, value: 1}
  - draw: {<<: *lit, color: [frame], uniforms: {jitter: [0.01, -0.007]}}
  - dispatch: {program: blend, groups: [6, 6, 1], uniforms: {motion: [0.48, -0.34]}, bind: {frame: frame, history: history, resolved: "${twin.target}"}}
