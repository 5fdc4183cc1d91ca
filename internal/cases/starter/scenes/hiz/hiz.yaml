# yaml-language-server: $schema=scene.schema.json
version: 1
about: Two-pass occlusion culling over three frames, with the Hi-Z pyramid in the mip levels of one texture.
buffers:
  objects: # left, bottom, right, top in pixels; depth; padding
    type: float
    data: [
      [0, 0, 32, 64, 0.25, 0, 0, 0], # a wall over the left half
      [4, 4, 12, 12, 0.5, 0, 0, 0], [18, 36, 28, 46, 0.625, 0, 0, 0], # behind it
      [8, 20, 16, 28, 0.125, 0, 0, 0], # before it
      [26, 50, 38, 60, 0.75, 0, 0, 0], # half behind it
      [44, 8, 56, 20, 0.875, 0, 0, 0]] # beside it
  visible: {length: 6} # what the last frame saw
  early: {length: 24} # room for 6 commands of 4 words
  late: {length: 24}
  counts: {length: 2} # of early and late
images:
  ids: {format: r32ui, size: [64, 64]}
  depth: {format: depth32f, size: [64, 64]}
  pyramid: {format: r32f, size: [32, 32], levels: all}
programs:
  cull: {compute: cull.comp}
  reduce: {compute: reduce.comp}
  object: {vertex: object.vert, fragment: object.frag}
steps:
  - repeat:
      times: 3
      as: frame
      steps:
        - barrier: [buffer_update, shader_storage, shader_image_access] # the last frame's shaders must be done
        - repeat: # in the last frame, the wall has moved to the right half
            times: ${frame == 2}
            steps: [upload: {buffer: objects, size: 16, data: [32, 0, 64, 64]}]
        - clear: {buffer: counts, value: 0}
        - clear: {buffer: early, value: 0}
        - clear: {buffer: late, value: 0}
        - clear_framebuffer: {color: [ids], depth: depth, color_value: 0, depth_value: 1}

        # First pass: draw what was visible in the last frame.
        - dispatch:
            program: cull
            groups: [1, 1, 1]
            bind: {Objects: objects, Visible: visible, Commands: early, Counts: counts, pyramid: pyramid}
            uniforms: {pass: 0}
        - barrier: [command]
        - draw: &draw
            program: object
            color: [ids]
            depth: depth
            topology: triangle_strip
            indirect: {commands: early, count: counts, max: 6}
            bind: {Objects: objects}
            state: {depth_test: less}

        # Each level of the pyramid keeps the farthest depth of the level below.
        - dispatch: {program: reduce, groups: [4, 4, 1], bind: {finer: depth, coarser: {image: pyramid, level: 0}}}
        - repeat:
            times: 5
            as: level
            steps:
              - barrier: [texture_fetch] # written as an image, but read through a sampler
              - dispatch:
                  program: reduce
                  groups: [2, 2, 1]
                  bind:
                    finer: {image: pyramid, level: "${level}", levels: 1}
                    coarser: {image: pyramid, level: "${level + 1}"}

        # Second pass: test everything against the pyramid, and draw what has come into view.
        - barrier: [texture_fetch, shader_storage]
        - dispatch:
            program: cull
            groups: [1, 1, 1]
            bind: {Objects: objects, Visible: visible, Commands: late, Counts: counts, pyramid: pyramid}
            uniforms: {pass: 1}
        - barrier: [command]
        - draw:
            <<: *draw
            indirect: {commands: late, count: counts, count_offset: 4, max: 6}
# Every buffer and image is compared between the driver and the reference.
# A check adds what you know must be true.
checks:
  - {buffer: early, unordered: {record: 4, count: counts}} # atomicAdd promises no order
  - {buffer: late, unordered: {record: 4, count: counts, count_at: 1}}
  - {buffer: counts, equals: [4, 2]} # all but the two behind the wall, and then those two
  - {buffer: visible, equals: [1, 1, 1, 1, 1, 0]} # the wall now hides the last object
  - {image: ids, pixel: [8, 8], equals: [2]}
