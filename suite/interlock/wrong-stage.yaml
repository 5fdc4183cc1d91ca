# Covers: the calls outside the fragment stage. No text demands an error (IL-14), so a driver that links them
# gets a warning, and fails only by crashing. A second program, with the calls in their place, must link.
# Leaves out: a mode declared in another stage, for which no text demands an error.
version: 1
about: Only a fragment shader can lock.
rules: [IL-14]
matrix:
  stage:
    - {name: vertex, fragment: ../glsl/plain.frag, layout: ""}
    - {name: compute, fragment: , layout: "layout(local_size_x = 1) in;"}
  form: [ARB, NV]
programs:
  wrong:
    expect: link_error
    fragment: ${stage.fragment}
    ${stage.name}: |
      #version 450
      #extension GL_${form}_fragment_shader_interlock : enable
      ${stage.layout}

      void main() { beginInvocationInterlock${form}(); endInvocationInterlock${form}(); }
  right:
    vertex: ../glsl/layers.vert
    fragment: |
      #version 450
      #extension GL_${form}_fragment_shader_interlock : require

      void main() { beginInvocationInterlock${form}(); endInvocationInterlock${form}(); }
