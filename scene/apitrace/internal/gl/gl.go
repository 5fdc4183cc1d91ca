// Package gl has the numbers of OpenGL, GLX, EGL and WGL that the importer needs, with no cgo.
package gl

import "fmt"

//go:generate sh generate.sh

// An Enum is a GLenum, or an attribute of a window system.
type Enum uint32

// String returns OpenGL's name for the value, or else its number. Small values have several names.
func (e Enum) String() string {
	if name := names[e]; name != "" {
		return "GL_" + name
	}
	return fmt.Sprintf("%#04x", uint32(e))
}
