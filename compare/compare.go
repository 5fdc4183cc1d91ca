// Package compare finds the differences between two captures of a scene, and
// between a capture and the scene's checks.
package compare

import "github.com/glcheck/glcheck/scene"

// A Difference lists the cells of one resource that hold a wrong value. A cell
// is an element of a buffer, or a texel of an image as [scene.Level.Index] counts them.
type Difference struct {
	Resource string
	Check    *scene.Check // the check that does not hold; nil between two captures

	Cells    []int     // ascending
	Total    int       // cells that were compared
	Examples []Example // the first few, as text
}

// An Example shows one wrong cell.
type Example struct {
	Place     string // such as "pixel (3, 7), sample 2"
	Got, Want string
}
