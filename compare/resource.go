package compare

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"

	"github.com/glcheck/glcheck/scene"
)

// A Resource reads the content of a buffer or an image as cells of numbers. A
// cell of a buffer has one channel.
type Resource struct {
	name     string
	buffer   *scene.Buffer
	image    *scene.Image
	channels []scene.Channel
	words    int   // in a texel
	offsets  []int // of the elements of a buffer's record, in bytes, and then its size

	ignored   bool
	tolerance float64
	loosening []*scene.Check // expectations with alternatives or a tolerance
	lists     []*scene.Check
}

// ResourceOf returns a view of one of a scene's buffers or images.
func ResourceOf(s *scene.Scene, name string) *Resource {
	r := &Resource{name: name, buffer: s.Buffers[name], image: s.Images[name]}
	if r.image != nil {
		r.channels, r.words = r.image.Format.Channels(), r.image.Format.TexelWords()
	}
	if r.buffer != nil {
		r.offsets = make([]int, len(r.buffer.Record)+1)
		for i, number := range r.buffer.Record {
			r.offsets[i+1] = r.offsets[i] + int(number.Bits/8)
		}
	}
	for i := range s.Checks {
		check := &s.Checks[i]
		if check.Resource != name {
			continue
		}
		r.ignored = r.ignored || check.Ignore
		if check.Unordered != nil {
			r.lists = append(r.lists, check)
		}
		if len(check.OneOf) == 0 {
			r.tolerance = max(r.tolerance, check.Tolerance)
		} else if check.Alternatives || check.Tolerance > 0 {
			r.loosening = append(r.loosening, check)
		}
	}
	return r
}

// Cells returns the number of cells.
func (r *Resource) Cells() int {
	if r.buffer != nil {
		return r.buffer.Length
	}
	return r.image.Texels()
}

// Channels returns the number of channels in a cell.
func (r *Resource) Channels() int { return max(len(r.channels), 1) }

// Number returns the type of a cell's channel.
func (r *Resource) Number(cell, channel int) scene.Number {
	if r.buffer != nil {
		return r.buffer.Type(cell)
	}
	return r.channels[channel].Number
}

// Code returns the bits of a cell's channel.
func (r *Resource) Code(content scene.Words, cell, channel int) uint32 {
	if r.buffer == nil {
		return r.channels[channel].Get(content[cell*r.words:])
	}
	// [scene.Buffer.Get] would add up the sizes of a long record for each cell.
	elements := len(r.buffer.Record)
	start, within := cell/elements*r.offsets[elements], cell%elements
	var code [4]byte
	copy(code[:], content.Bytes()[start+r.offsets[within]:start+r.offsets[within+1]])
	return binary.LittleEndian.Uint32(code[:])
}

// Tolerance returns the absolute tolerance that the scene gives to a cell's
// channel if it is a float, and whether two captures are compared there at all.
func (r *Resource) Tolerance(cell, channel int) (tolerance float64, compared bool) {
	tolerance = r.tolerance
	for _, check := range r.loosening {
		if r.covers(check, cell, channel) {
			if check.Alternatives {
				return 0, false
			}
			tolerance = max(tolerance, check.Tolerance)
		}
	}
	return tolerance, !r.ignored
}

// locate returns where a texel lies.
func (r *Resource) locate(cell int) (x, y, plane, level int) {
	for level+1 < r.image.Levels && r.image.Level(level+1).First <= cell {
		level++
	}
	l := r.image.Level(level)
	cell -= l.First
	return cell % l.Width, cell / l.Width % l.Height, cell / l.Width / l.Height, level
}

// Place names a cell, as in "element 7" or "pixel (3, 7), sample 2".
func (r *Resource) Place(cell int) string {
	if r.buffer != nil {
		for _, check := range r.lists {
			list, within := check.Unordered, cell-check.At
			if list.Record > 1 && within >= 0 && (list.Capacity == 0 || within < list.Capacity*list.Record) {
				return fmt.Sprintf("element %d (record %d, field %d)", cell, within/list.Record, within%list.Record)
			}
		}
		return fmt.Sprintf("element %d", cell)
	}
	x, y, plane, level := r.locate(cell)
	place := fmt.Sprintf("pixel (%d, %d)", x, y)
	if r.image.Format.IsCompressed() {
		place = fmt.Sprintf("block (%d, %d)", x, y)
	}
	if r.image.Samples > 1 {
		place += fmt.Sprintf(", sample %d", plane%r.image.Samples)
	}
	switch layer := plane / r.image.Samples; r.image.Shape {
	case scene.Flat, scene.Row, scene.Rectangle:
	case scene.Cube, scene.CubeArray:
		faces := [...]string{"+X", "-X", "+Y", "-Y", "+Z", "-Z"}
		place += fmt.Sprintf(", layer %d (face %s)", layer, faces[layer%len(faces)])
	default:
		place += fmt.Sprintf(", layer %d", layer)
	}
	if level > 0 {
		place += fmt.Sprintf(", level %d", level)
	}
	return place
}

// Text returns a cell's value as a scene file would write it.
func (r *Resource) Text(content scene.Words, cell int) string {
	values := make([]float64, r.Channels())
	for channel := range values {
		values[channel] = r.Number(cell, channel).Value(r.Code(content, cell, channel))
	}
	return r.Format(cell, values)
}

// Format returns the values of a cell's leading channels as a scene file would write them.
func (r *Resource) Format(cell int, values []float64) string {
	parts := make([]string, len(values))
	for channel, value := range values {
		switch number := r.Number(cell, channel); {
		case number.IsInteger():
			parts[channel] = strconv.FormatInt(int64(value), 10)
		case number.Bits <= 16: // enough digits to tell neighbours apart
			parts[channel] = strconv.FormatFloat(value, 'g', int(number.Bits)/4+1, 64)
		default:
			parts[channel] = strconv.FormatFloat(value, 'g', -1, 32)
		}
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return "[" + strings.Join(parts, ", ") + "]"
}
