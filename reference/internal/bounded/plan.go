// Package bounded runs a scene with a bound beside every value, so that the result
// holds whatever any correct driver gives. It is how a driver is proved wrong.
//
// The run is many times slower than the reference's own, so it is told which cells
// are in question, and runs only the steps and the pixels that lead to them (slice.go).
//
// It runs the same code as package machine, but each word is an [interval.Word]: the reference's
// own value and a range. The stages of a draw are in the files vertex, triangle, fragment, depth,
// output and blend, in that order. The interpreter is in machine, flow and loop.
//
// Where the rules allow either of two things, such as a sample on an edge or a
// branch on a borderline value, the first run takes both ways and joins what they
// give. Further runs each take one way (choice.go).
package bounded

import (
	"image"

	"github.com/glcheck/glcheck/reference/internal/interval"
	"github.com/glcheck/glcheck/reference/internal/lower"
	"github.com/glcheck/glcheck/reference/internal/pipeline"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A Plan is a scene, ready for any number of runs, one at a time.
type Plan struct {
	Scene *scene.Scene

	steps        *pipeline.Plan
	commands     []*pipeline.Command // by step; nil unless it runs a program
	writes       [][]string          // by step
	lastWrite    map[string]int
	code         map[*lower.Stage]*code
	writers      map[string][]int // the steps that can change each resource
	isRendered   map[string]bool
	reads        *reads
	showsStencil map[string]bool
	regionSize   image.Point            // holds the pixels of every region
	mipmaps      map[mipmapKey]*mipmaps // that were made of exact levels

	causes  []Cause // by [interval.Cause]
	indexOf map[Cause]interval.Cause
}

// NewPlan prepares a compiled scene.
func NewPlan(steps *pipeline.Plan) *Plan {
	p := &Plan{
		Scene: steps.Scene(), steps: steps, lastWrite: map[string]int{}, code: map[*lower.Stage]*code{},
		causes: []Cause{{}}, indexOf: map[Cause]interval.Cause{}, writers: map[string][]int{}, isRendered: map[string]bool{}, showsStencil: map[string]bool{}, mipmaps: map[mipmapKey]*mipmaps{},
	}
	p.measureRegions()
	for step := range p.Scene.Steps {
		p.commands = append(p.commands, steps.Command(step))
		p.noteStencil(&p.Scene.Steps[step])
		p.writes = append(p.writes, steps.Written(step))
		for _, name := range p.written(step) {
			p.lastWrite[name] = step
		}
		p.noteRendering(step)
	}
	return p
}

// LastWrite returns the last step that can change a resource.
func (p *Plan) LastWrite(name string) int { return p.lastWrite[name] }

// written returns the resources that a step can change.
func (p *Plan) written(step int) []string { return p.writes[step] }

// A Cause is a place where a bound became wide.
type Cause struct {
	Kind Kind
	Step int
	Pos  token.Pos // unless it is the step as a whole
}

// A Kind is a reason for a wide bound.
type Kind uint8

// The reasons.
const (
	NoCause    Kind = iota
	Rounding        // arithmetic amplifies an error
	Threshold       // a comparison or a truncation is borderline
	Loop            // a loop may go on for any number of rounds
	Filtering       // a sampler may place the point or choose the level otherwise
	TexelEdge       // a sampler may take either of two texels
	Undefined       // a value is undefined, or may be
	Waived          // a finding has been waived
	Location        // an input may be evaluated anywhere in the pixel
	Steepness       // an input changes much within the distance by which vertices are snapped
	Edge            // a sample is near an edge
	DepthTie        // two depths are nearly equal
	Variance        // and they come from two programs
	Coverage        // a fraction becomes a sample mask
	Blending        // each layer adds error
	Resolving       // samples may be combined in any way
	Parameters      // the counts or the indices of a command are uncertain
	Stretching      // a blit may take either of two texels, or filter somewhat otherwise
	Reducing        // mipmaps may be made with any filter
	Unwritten       // storage is invalidated
	SpareBits       // a texel in a pixel buffer has bits that no channel fills
	Anisotropy      // a sampler may filter along the footprint in any way
	Comparing       // a shadow lookup may weigh its comparisons in any way
	Decoding        // a compressed block may be decoded somewhat otherwise
	Skipped         // no bound was sought
	Overflow        // a list is full, and there is no telling which records were meant for it
	Line            // a line's fragments may lie a pixel away
	Counting        // a query may count more than has passed
	Condition       // a step with a condition may or may not run
)

// Cause returns what a word's cause stands for.
func (p *Plan) Cause(index interval.Cause) Cause { return p.causes[index] }

// Intern returns the index of a cause. Those of one kind on one line share the first one's.
func (p *Plan) Intern(c Cause) interval.Cause {
	line := Cause{c.Kind, c.Step, token.Pos{Line: c.Pos.Line}}
	index, known := p.indexOf[line]
	if !known {
		index = interval.Cause(len(p.causes))
		p.causes, p.indexOf[line] = append(p.causes, c), index
	}
	return index
}
