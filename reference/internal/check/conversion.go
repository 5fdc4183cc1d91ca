package check

import "github.com/glcheck/glcheck/reference/internal/glsl"

// converts reports whether a type is another, or converts to it implicitly (GLSL 4.60, section 4.1.10).
func (c *checker) converts(from, to *glsl.Type) bool {
	return from.Is(to) || isNumber(from) && isNumber(to) && from.WithBase(to.Base) == to && c.widens(from.Base, to.Base)
}

// widens reports whether there is an implicit conversion between two different bases.
func (c *checker) widens(from, to glsl.Base) bool {
	switch {
	case from.Bits() > to.Bits():
		return false
	case to == glsl.Double:
		return c.has(doubles)
	case to.IsReal():
		return c.has(glsl120)
	case from.IsReal():
		return false
	case from == glsl.Int && to == glsl.Uint:
		return c.has(gpuShader5)
	case to.IsSigned() && !from.IsSigned():
		return from.IsNarrow() && from.Bits() < to.Bits()
	}
	return true
}

// convertsBetter reports whether, of two parameters, a suits an argument better than b (GLSL 4.60, section 6.1).
func convertsBetter(argument, a, b *glsl.Type) bool {
	switch {
	case argument.Is(a) || argument.Is(b):
		return !argument.Is(b)
	case isPromotion(argument.Base, a.Base) != isPromotion(argument.Base, b.Base):
		return isPromotion(argument.Base, a.Base)
	}
	return a.Base == glsl.Float && b.Base == glsl.Double
}

// isPromotion reports whether a conversion only takes a number to the next larger size of 32 or 64 bits.
func isPromotion(from, to glsl.Base) bool {
	return from.IsReal() == to.IsReal() && from.IsSigned() == to.IsSigned() && to.Bits() == max(32, 2*from.Bits())
}
