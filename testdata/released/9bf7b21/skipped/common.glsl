#pragma once
layout(local_size_x = 1) in;
layout(std430) buffer Total { uint total; };
