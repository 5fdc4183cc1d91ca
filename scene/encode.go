package scene

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/scene/internal/emit"
)

// Encode writes the scene as a file that needs no other: shaders stand inline
// with their includes expanded, and keys at their defaults are left out, as
// are checks against golden images. Waivers name the lines of the new file.
//
// It fails for a scene that is not valid, or whose file would be over the size limit.
func (s *Scene) Encode() ([]byte, error) {
	s = s.withImpliedFields()
	if err := s.Validate(); err != nil {
		return nil, fmt.Errorf("the scene cannot be written: %w", err)
	}
	root := (&coder{scene: s}).root().Entries()
	putAfter(root, "programs", "buffers", "images") // the short declarations before the long ones
	text := root.File()
	written, err := load(text)
	if err == nil && len(s.Allow) > 0 {
		// Waivers come last, so that they do not move the lines that they name.
		entries := s.encodeWaivers(written)
		root.PutIf(len(entries) > 0, "allow", emit.Bullets(entries...))
		text = root.File()
		_, err = load(text)
	}
	if err != nil {
		return nil, fmt.Errorf("the scene cannot be written as one file: %w", err)
	}
	return text, nil
}

// putAfter moves an entry past some that follow it.
func putAfter(m emit.Map, key emit.Text, others ...emit.Text) {
	for i := 1; i < len(m); i++ {
		if m[i-1].Key == key && slices.Contains(others, m[i].Key) {
			m[i-1], m[i] = m[i], m[i-1]
		}
	}
}

// withImpliedFields sets what a file does not spell out, so that a Go program need not
// set it to write one: the size of a draw with attachments, and triangles as its topology.
func (s *Scene) withImpliedFields() *Scene {
	filled := *s
	filled.Steps = slices.Clone(s.Steps)
	for i, step := range s.Steps {
		if step.Draw == nil {
			continue
		}
		d := *step.Draw
		if d.Topology == "" {
			d.Topology = Triangles
		}
		if len(d.Attachments()) > 0 {
			d.Width, d.Height = s.framebufferSize(&d)
			d.Samples = 0
		}
		filled.Steps[i].Draw = &d
	}
	return &filled
}

// load returns the scene that the reader makes of a written file.
func load(text []byte) (*Scene, error) {
	if len(text) > maxSceneBytes {
		return nil, fmt.Errorf("it would be over the limit of %d MiB", maxSceneBytes>>20)
	}
	cases, err := Loader{}.Parse("", text)
	if err != nil {
		return nil, err
	}
	return cases[0].Load()
}

// Columns returns how many elements of a buffer belong together, as far as its
// type, the checks and the draws tell: the length of a row when it is shown.
// It returns 1 if nothing does.
func (s *Scene) Columns(name string) int {
	buffer := s.Buffers[name]
	for _, check := range s.Checks {
		if check.Resource == name && check.Unordered != nil && check.At%check.Unordered.Record == 0 {
			return check.Unordered.Record
		}
	}
	if len(buffer.Record) > 1 {
		return len(buffer.Record)
	}
	for _, step := range s.Steps {
		if step.Draw == nil {
			continue
		}
		if stride := step.Draw.strideOf(name); stride > 0 && stride%buffer.Offset(1) == 0 {
			return min(stride/buffer.Offset(1), buffer.Length)
		}
		if step.Draw.Indices == name && step.Draw.Topology == Triangles {
			return 3
		}
	}
	return 1
}

// strideOf returns the bytes between the records that a draw takes from a buffer, or 0.
func (d *Draw) strideOf(buffer string) int {
	if d.Indirect != nil && d.Indirect.Commands == buffer {
		return d.RecordStride()
	}
	for _, name := range sortedKeys(d.Attributes) {
		if a := d.Attributes[name]; a.Buffer == buffer {
			return a.Stride
		}
	}
	return 0
}
