package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Encode writes the scene as a file that needs no other: shaders stand inline
// with their includes expanded, and keys at their defaults are left out, as
// are checks against golden images. Waivers name the lines of the new file.
//
// It fails for a scene that no file can express, or whose file would be over
// the size limit.
func (s *Scene) Encode() ([]byte, error) {
	var root, buffers, images, programs mapping
	for _, name := range s.BufferNames() {
		buffers.put(quote(name), encodeBuffer(s.Buffers[name], s.Columns(name)))
	}
	for _, name := range s.ImageNames() {
		images.put(quote(name), encodeImage(s.Images[name]))
	}
	for _, name := range s.ProgramNames() {
		programs.put(quote(name), encodeProgram(s.Programs[name]).block())
	}
	root.put("version", whole(FormatVersion))
	root.putIf(s.About != "", "about", prose(s.About))
	root.putIf(len(s.Rules) > 0, "rules", sequence(s.Rules, quote))
	root.putIf(len(s.SubgroupSizes) > 0, "subgroup_sizes", sequence(s.SubgroupSizes, whole))
	root.putIf(len(buffers) > 0, "buffers", buffers.block())
	root.putIf(len(images) > 0, "images", images.block())
	root.putIf(len(programs) > 0, "programs", programs.block())
	root.putIf(len(s.Steps) > 0, "steps", bullets(s.Steps, s.encodeStep))
	root.putIf(len(s.Checks) > 0, "checks", bullets(s.Checks, s.encodeCheck))
	root.putIf(len(s.Control) > 0, "control", mapping{{"defines", named(s.Control, quote)}}.value())

	text := root.file()
	written, err := load(text)
	if err == nil && len(s.Allow) > 0 {
		// Waivers come last, so that they do not move the lines that they name.
		entries := s.encodeWaivers(written)
		root.putIf(len(entries) > 0, "allow", bullets(entries, func(entry yamlText) yamlText { return entry }))
		text = root.file()
		_, err = load(text)
	}
	if err != nil {
		return nil, fmt.Errorf("the scene cannot be written as one file: %w", err)
	}
	return text, nil
}

func (m mapping) file() []byte { return []byte(m.block()[1:] + "\n") }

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

func encodeProgram(p *Program) (m mapping) {
	m.putIf(p.ExpectLinkError, "expect", "link_error")
	m.putIf(len(p.Defines) > 0, "defines", named(p.Defines, quote))
	for _, stage := range []Stage{Compute, Vertex, Fragment} {
		var sources []yamlText
		for _, shader := range p.Shaders {
			if shader.Stage == stage {
				sources = append(sources, literal(shader.Text()))
			}
		}
		if len(sources) == 1 {
			m.put(yamlText(stage), sources[0])
		} else if len(sources) > 1 {
			m.put(yamlText(stage), bullets(sources, func(source yamlText) yamlText { return source }))
		}
	}
	return m
}

// resource starts the keys of something that may name a buffer or an image.
func (s *Scene) resource(name string) mapping {
	if s.Images[name] != nil {
		return mapping{{"image", quote(name)}}
	}
	return mapping{{"buffer", quote(name)}}
}

func (s *Scene) encodeCheck(c Check) yamlText {
	m := s.resource(c.Resource)
	m.putIf(c.At != 0, "at", whole(c.At))
	if r := c.Region; r != nil && r.Width == 1 && r.Height == 1 {
		m.put("pixel", wholes(r.X, r.Y))
	} else if r != nil {
		m.put("region", r.encode())
	}
	if image := s.Images[c.Resource]; image != nil && c.Plane != EveryPlane {
		m.putIf(image.Shape == Flat, "sample", whole(c.Plane))
		m.putIf(image.Shape != Flat, "layer", whole(c.Plane))
	}
	if c.Alternatives {
		m.put("one_of", sequence(c.OneOf, decimals))
	} else if len(c.OneOf) > 0 {
		m.put("equals", decimals(c.OneOf[0]))
	}
	if list := c.Unordered; list != nil {
		keys := mapping{{"record", whole(list.Record)}, {"count", quote(list.Count)}}
		keys.putIf(list.CountAt != 0, "count_at", whole(list.CountAt))
		keys.putIf(list.Capacity != 0, "capacity", whole(list.Capacity))
		m.put("unordered", keys.value())
	}
	m.putIf(c.Ignore, "ignore", "true")
	m.putIf(c.Tolerance != 0 || len(m) == 1, "tolerance", decimal(c.Tolerance))
	return m.value()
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

func (b Barrier) encode() yamlText { return sequence(strings.Split(b.String(), ", "), quote) }

func (r *Rect) encode() yamlText { return wholes(r.X, r.Y, r.Width, r.Height) }

func hexadecimal(value uint64) yamlText {
	return yamlText("0x" + strings.ToUpper(strconv.FormatUint(value, 16)))
}

// oneOrList writes a list whose items are all the same as that one item.
func oneOrList[T comparable](items []T, encode func(T) yamlText) yamlText {
	if len(slices.Compact(slices.Clone(items))) == 1 {
		return encode(items[0])
	}
	return sequence(items, encode)
}
