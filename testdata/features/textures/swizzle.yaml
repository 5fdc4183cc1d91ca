version: 1
about: A swizzle applies to lookups, fetches and gathers
matrix:
  swizzle:
    - {name: abgr, is: [1, 0, 3, 2], second: 0} # the format has no blue and no alpha
    - {name: "1g0r", is: [1, 3, 0, 2], second: 3}
  kind: [{name: rg32f, prefix: ""}, {name: rg8i, prefix: i}]
buffers: {out: {type: float, length: 12}}
images: {t: {format: "${kind.name}", size: [2, 2], fill: [2, 3]}}
programs:
  main:
    compute: |
      #version 450
      layout(local_size_x = 1) in;
      uniform ${kind.prefix}sampler2D t;
      layout(std430) buffer Out { vec4 v[]; };
      void main() {
        v[0] = vec4(texture(t, vec2(0.25)));
        v[1] = vec4(texelFetch(t, ivec2(1), 0));
        v[2] = vec4(textureGather(t, vec2(0.5), 1));
      }
steps:
  - dispatch: {program: main, groups: [1], bind: {Out: out, t: {image: t, swizzle: "${swizzle.name}"}}}
checks:
  - {buffer: out, equals: ["${swizzle.is}", "${swizzle.is}", "${swizzle.second}", "${swizzle.second}", "${swizzle.second}", "${swizzle.second}"]}
