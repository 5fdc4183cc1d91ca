package scene

import "time"

// A Capture is the outcome of running a scene on one side.
type Capture struct {
	// Resources holds the final content of every buffer and image, by name.
	Resources map[string]Words

	// Rejected holds the log of each program that failed to compile or link.
	Rejected map[string]string

	Errors   map[int]GLError // by step index; steps with no error are absent
	Messages []Message       // the driver's debug output

	Elapsed   time.Duration   // of the steps alone, to completion
	StepTimes []time.Duration // on the GPU, for a [Scene.Timed]
}

// A Message is a line of a driver's debug output.
type Message struct {
	Step int // index of the step that caused it; -1 outside the steps
	Text string
}

// Captures reports whether a capture of the scene holds a resource.
func (s *Scene) Captures(resource string) bool { return !s.Timed || !s.Ignores(resource) }

// Fits reports whether the capture has every resource of a scene, at its size.
func (c *Capture) Fits(s *Scene) bool {
	for name, buffer := range s.Buffers {
		if len(c.Resources[name]) != (buffer.Size()+3)/4 && s.Captures(name) {
			return false
		}
	}
	for name, m := range s.Images {
		if len(c.Resources[name]) != m.Texels()*m.Format.TexelWords() && s.Captures(name) {
			return false
		}
	}
	return true
}
