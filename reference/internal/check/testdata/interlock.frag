#version 450
#extension GL_ARB_fragment_shader_interlock : require
layout(pixel_interlock_ordered) in;
layout(pixel_interlock_ordered, early_fragment_tests) in;
layout(sample_interlock_ordered) in;                // error: IL-8 a program has one interlock mode
uniform bool skip;
in vec2 uv;
void lock() { beginInvocationInterlockARB(); }      // error: IL-14 .* only in main

void main() {
    if (skip) discard;
    vec2 centre = interpolateAtCentroid(uv);
    centre = interpolateAtSample(centre, 0);        // error: own inputs
    endInvocationInterlockARB();                    // error: IL-8 .* has not begun
    if (skip) beginInvocationInterlockARB();        // error: IL-14 .* flow control
    do { beginInvocationInterlockARB(); } while (false); // error: IL-14 .* flow control
    return; beginInvocationInterlockARB();          // error: IL-14 .* after a return
    beginInvocationInterlockARB();
    beginInvocationInterlockARB();                  // error: IL-8 .* only once
    switch (0) { default: endInvocationInterlockARB(); } // error: IL-14 .* flow control
    endInvocationInterlockARB();
    endInvocationInterlockARB();                    // error: IL-8 .* only once
}
