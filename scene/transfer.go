package scene

// This file has the steps that move data without a shader. Their rectangles count
// in the units of [Image.Level]: texels, or the blocks of a compressed format.

// A Clear fills a range of a buffer with a repeating value, or the layers of one level
// of an image with a texel, as glClearBufferSubData and glClearTexSubImage do.
type Clear struct {
	Resource string
	Value    []float64 // for a buffer, it starts with the first element of the range

	View   View
	Region *Rect // nil: the whole level
}

// A Transfer copies or resolves one resource into another. A copy between
// buffers of different sizes moves as much as the smaller range holds.
//
// A copy moves bits. Between images it moves the layers of FromView, at one level.
// Between a buffer and an image it is a transfer through a pixel buffer, which holds the
// texels as the image's format packs them, [Format.TexelBytes] each, with no gaps.
type Transfer struct {
	From, To string

	FromView, ToView View
	Region           *Rect  // of the source image, or of the only image; nil: the whole level
	At               [2]int // where Region lands, in a copy between images
}

// An Upload gives new content to a range of a buffer, or to the layers of one level
// of an image, as glBufferSubData and glTexSubImage do.
type Upload struct {
	Resource string
	View     View
	Region   *Rect // nil: the whole level

	// Data holds the bytes of the range, padded to a whole word, or the texels
	// of the region, laid out as those of [Image.Data].
	Data Words
}

// A ClearFramebuffer clears attachments as glClear and glClearBuffer do: under the scissor
// and the write masks. Of its State, only those, RasterizerDiscard and SRGB count.
type ClearFramebuffer struct {
	Color      []string // as in [Draw]
	ColorViews []View
	Depth      string
	DepthView  View

	// ColorValues holds four channels for each of Color. A nil entry leaves that one alone.
	ColorValues  [][]float64
	DepthValue   *float64 // nil leaves depth alone
	StencilValue *uint8   // nil leaves stencil alone

	State     State
	Condition *Condition
}

// Framebuffer returns the attachments of the clear.
func (c *ClearFramebuffer) Framebuffer() (color []Part, depth Part) {
	return colorParts(c.Color, c.ColorViews), Part{c.Depth, c.DepthView}
}

// A Blit is glBlitFramebuffer from one image to another. A multisample source is resolved.
type Blit struct {
	From, To         string
	FromView, ToView View

	// A negative width or height flips a rectangle: it then reaches down from X or Y.
	Source, Destination Rect

	Filter    Filter // empty means [Nearest]
	Aspect    Aspect
	Scissor   *Rect
	SRGB      bool // GL_FRAMEBUFFER_SRGB is on
	Condition *Condition
}

// An Aspect picks the depth or the stencil of an image that has both. Empty means all that it has.
type Aspect string

// The aspects.
const (
	DepthAspect   Aspect = "depth"
	StencilAspect Aspect = "stencil"
)

// A Write stores bytes through the pointer of a mapped buffer. Unlike an [Upload], it
// waits for nothing: commands that came before it may still be running.
type Write struct {
	Buffer       string
	Offset, Size int   // in bytes
	Data         Words // Size bytes, padded to a whole word
}

// A Wait holds the host until the commands before a fence have finished.
type Wait struct {
	Fence string // empty: all commands, as glFinish
}
