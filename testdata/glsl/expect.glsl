// A scene binds Outcome to a buffer that must end as [1, 0].
layout(std430) buffer Outcome { uint ran; uint failedLine; };

#define EXPECT(condition) (atomicMax(ran, 1u), atomicMax(failedLine, (condition) ? 0u : uint(__LINE__)))
#define NEAR(value, expected) EXPECT(distance(value, expected) < 0.01)
