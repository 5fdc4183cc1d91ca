package shrink

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/glcheck/glcheck/scene"
)

func (k *shrinker) shrinkImages() {
	for _, name := range keys(k.best.Images) {
		k.simplifyImage(name)
	}
	for _, by := range [][2]int{{math.MaxInt32, math.MaxInt32}, {8, 8}, {2, 2}, {2, 1}, {1, 2}} {
		for smaller := true; smaller; {
			smaller = k.try(func(s *scene.Scene) { divide(s, by, false, "") }) || k.try(func(s *scene.Scene) { divide(s, by, true, "") })
		}
	}
	// A texture may shrink even if the targets cannot.
	for _, name := range keys(k.best.Images) {
		for _, by := range []int{math.MaxInt32, 4} {
			for smaller := true; smaller && !isAttached(k.best, name); {
				smaller = k.try(func(s *scene.Scene) { divide(s, [2]int{by, by}, true, name) })
			}
		}
		k.try(func(s *scene.Scene) { s.Images[name].Data, s.Images[name].Fill = nil, nil })
	}
}

func isAttached(s *scene.Scene, name string) bool {
	for _, step := range s.Steps {
		if step.Draw != nil && slices.Contains(step.Draw.Attachments(), name) {
			return true
		}
	}
	return false
}

func (k *shrinker) simplifyImage(name string) {
	change := func(edit func(*scene.Image)) func(*scene.Scene) {
		return func(s *scene.Scene) { reshape(s.Images[name], edit) }
	}
	m := k.best.Images[name]
	k.lower(m.Levels, 1, 1, func(s *scene.Scene, levels int) { change(func(m *scene.Image) { m.Levels = levels })(s) })
	flattened := k.try(change(func(m *scene.Image) { m.Shape, m.Layers = scene.Flat, 1 }))
	if !flattened {
		unit := 1
		if m.Shape == scene.Cube || m.Shape == scene.CubeArray {
			unit = 6
		}
		k.lower(m.Layers, unit, unit, func(s *scene.Scene, layers int) { change(func(m *scene.Image) { m.Layers = layers })(s) })
	}
	plain := scene.NewImage(m.Format, 1, 1).Sampler
	madePlain := k.try(func(s *scene.Scene) { s.Images[name].Sampler = plain })
	if !madePlain {
		k.try(func(s *scene.Scene) { s.Images[name].Sampler.Wrap = plain.Wrap })
		reset(k, k.best.Images[name].Sampler, func(s *scene.Scene, change func(*scene.Sampler)) { change(&s.Images[name].Sampler) })
	}
}

// reshape makes an image smaller by an edit, and keeps the bottom left of each level and layer.
func reshape(m *scene.Image, edit func(*scene.Image)) {
	before := *m
	edit(m)
	longest := max(m.Width, m.Height)
	if m.Shape == scene.Volume {
		longest = max(longest, m.Layers)
	}
	m.Levels = min(m.Levels, bits.Len(uint(longest)))
	if m.Data == nil {
		return
	}
	content := before.Initial()
	m.Data = nil
	for level := range m.Levels {
		m.Data = append(m.Data, cropped(content, before.Level(level), m.Level(level), m.Format)...)
	}
}

func cropped(content scene.Words, from, to scene.Level, format scene.Format) (kept scene.Words) {
	words := format.TexelWords()
	for row := range to.Height * to.Planes {
		kept = append(kept, content[from.Index(0, row%to.Height, row/to.Height)*words:][:to.Width*words]...)
	}
	return kept
}

// A division makes sizes smaller, by a divisor for each axis.
type division [2]int

func (by division) size(width, height int) (int, int) {
	return max(width/by[0], 1), max(height/by[1], 1)
}

// scale divides a rectangle, which may be nil or flipped.
func (by division) scale(r *scene.Rect) {
	side := func(length, divisor int) int { return cmp.Or(length/divisor, cmp.Compare(length, 0)) }
	if r != nil {
		*r = scene.Rect{X: r.X / by[0], Y: r.Y / by[1], Width: side(r.Width, by[0]), Height: side(r.Height, by[1])}
	}
}

// divide makes one image smaller or, with no name, every image and target. The picture is
// scaled, or else cropped to its bottom left.
func divide(s *scene.Scene, by division, crop bool, only string) {
	chosen := func(name string) bool { return only == "" || name == only }
	for i := range s.Steps { // an upload of a whole level gets a region, so that clipRegions knows its old size
		if u := s.Steps[i].Upload; u != nil && s.Images[u.Resource] != nil && u.Region == nil && chosen(u.Resource) {
			level := s.Images[u.Resource].Level(u.View.Level)
			u.Region = &scene.Rect{Width: level.Width, Height: level.Height}
		}
	}
	for name, m := range s.Images {
		if !chosen(name) {
			continue
		}
		reshape(m, func(m *scene.Image) {
			m.Width, m.Height = by.size(m.Width, m.Height)
			if m.Shape == scene.Cube || m.Shape == scene.CubeArray {
				m.Width = max(m.Width, m.Height)
				m.Height = m.Width
			}
		})
	}
	for i := range s.Steps {
		step := &s.Steps[i]
		if d := step.Draw; d != nil && only == "" {
			width, height := by.size(d.Width, d.Height)
			if crop && d.State.Viewport == nil && (width < d.Width || height < d.Height) {
				d.State.Viewport = &scene.Rect{Width: d.Width, Height: d.Height}
			}
			d.Width, d.Height = width, height
		}
		if !crop {
			by.scaleStep(step)
		}
		clipRegions(s, step)
	}
}

func (by division) scaleStep(step *scene.Step) {
	switch transfer := cmp.Or(step.Copy, step.Resolve); {
	case step.Draw != nil:
		by.scale(step.Draw.State.Viewport)
		by.scale(step.Draw.State.Scissor)
	case step.ClearFramebuffer != nil:
		by.scale(step.ClearFramebuffer.State.Scissor)
	case step.Blit != nil:
		by.scale(&step.Blit.Source)
		by.scale(&step.Blit.Destination)
		by.scale(step.Blit.Scissor)
	case step.Clear != nil:
		by.scale(step.Clear.Region)
	case transfer != nil:
		by.scale(transfer.Region)
		transfer.At = [2]int{transfer.At[0] / by[0], transfer.At[1] / by[1]}
	}
}

// clipRegions keeps the region of a step within images that have become smaller.
func clipRegions(s *scene.Scene, step *scene.Step) {
	clip := func(r *scene.Rect, name string, view scene.View) {
		if m := s.Images[name]; m != nil && r != nil {
			level := m.Level(view.Level)
			r.X, r.Y = min(r.X, level.Width), min(r.Y, level.Height)
			r.Width, r.Height = min(r.Width, level.Width-r.X), min(r.Height, level.Height-r.Y)
		}
	}
	switch transfer, u := cmp.Or(step.Copy, step.Resolve), step.Upload; {
	case step.Clear != nil:
		clip(step.Clear.Region, step.Clear.Resource, step.Clear.View)
	case transfer != nil:
		clip(transfer.Region, transfer.From, transfer.FromView)
		clip(transfer.Region, transfer.To, transfer.ToView)
	case u != nil && u.Region != nil && len(u.Data) > 0:
		m, before := s.Images[u.Resource], *u.Region
		clip(u.Region, u.Resource, u.View)
		planes := len(u.Data) / (before.Width * before.Height * m.Format.TexelWords())
		from := scene.Level{Width: before.Width, Height: before.Height, Planes: planes}
		u.Data = cropped(u.Data, from, scene.Level{Width: u.Region.Width, Height: u.Region.Height, Planes: planes}, m.Format)
		if level := m.Level(u.View.Level); *u.Region == (scene.Rect{Width: level.Width, Height: level.Height}) {
			u.Region = nil
		}
	}
}
