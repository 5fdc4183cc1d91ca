package scene

import "fmt"

// ResourceName names a buffer or an image in a sentence: "`list`", or with the
// label that an application gave it, "`buffer-3` ("visible objects")".
func (s *Scene) ResourceName(name string) string {
	var label string
	if buffer := s.Buffers[name]; buffer != nil {
		label = buffer.Label
	} else if m := s.Images[name]; m != nil {
		label = m.Label
	}
	if label == "" {
		return "`" + name + "`"
	}
	return fmt.Sprintf("`%s` (%q)", name, label)
}

// IsTrace reports whether the steps stand for the calls of an application. Findings then give no advice on scene files.
func (s *Scene) IsTrace() bool {
	for i := range s.Steps {
		if s.Steps[i].Origin != nil {
			return true
		}
	}
	return false
}
