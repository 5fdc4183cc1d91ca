// A critical section under whichever extension the driver has. Include this
// before any declaration, and call beginInterlock() and endInterlock() once
// each, in main, outside all flow control. Declare what they protect `coherent`.
//
//   INTERLOCK_MODE    a layout qualifier; pixel_interlock_ordered by default
//   INTERLOCK_ARB, INTERLOCK_NV or INTERLOCK_INTEL    insist on one extension
//   INTERLOCK_NONE    no lock, to see what it costs and what it prevents
#ifndef BLEND_INTERLOCK_GLSL
#define BLEND_INTERLOCK_GLSL

#ifndef INTERLOCK_MODE
#define INTERLOCK_MODE pixel_interlock_ordered
#endif

#if !defined(INTERLOCK_ARB) && !defined(INTERLOCK_NV) && !defined(INTERLOCK_INTEL) && !defined(GL_ARB_fragment_shader_interlock)
#if defined(GL_NV_fragment_shader_interlock)
#define INTERLOCK_NV
#elif defined(GL_INTEL_fragment_shader_ordering)
#define INTERLOCK_INTEL
#endif
#endif

#if defined(INTERLOCK_NONE)
#define beginInterlock()
#define endInterlock()
#elif defined(INTERLOCK_INTEL)
// INTEL's form has no modes, and its section lasts to the end of the shader.
#extension GL_INTEL_fragment_shader_ordering : require
#define beginInterlock() beginFragmentShaderOrderingINTEL()
#define endInterlock()
#elif defined(INTERLOCK_NV)
#extension GL_NV_fragment_shader_interlock : require
#define beginInterlock() beginInvocationInterlockNV()
#define endInterlock() endInvocationInterlockNV()
layout(INTERLOCK_MODE) in;
#else
#extension GL_ARB_fragment_shader_interlock : require
#define beginInterlock() beginInvocationInterlockARB()
#define endInterlock() endInvocationInterlockARB()
layout(INTERLOCK_MODE) in;
#endif

#endif
