# Covers: the calls and the modes outside the fragment stage. A second program shows
# that the driver has the extension.
# Leaves out: the stages that glcheck does not run.
version: 1
about: Only a fragment shader can lock.
rules: [IL-8]
matrix:
  stage:
    - {name: vertex, fragment: ../glsl/plain.frag, layout: ""}
    - {name: compute, fragment: , layout: "layout(local_size_x = 1) in;"}
  uses:
    - {name: calls, outside: "", main: "beginInvocationInterlockARB(); endInvocationInterlockARB();"}
    - {name: mode, outside: "layout(pixel_interlock_ordered) in;", main: ""}
programs:
  wrong:
    expect: link_error
    fragment: ${stage.fragment}
    ${stage.name}: |
      #version 450
      #extension GL_ARB_fragment_shader_interlock : enable
      ${stage.layout}
      ${uses.outside}
      void main() { ${uses.main} }
  right: {vertex: ../glsl/layers.vert, fragment: ../glsl/ledger.frag, defines: {INTERLOCK_ARB: 1}}
