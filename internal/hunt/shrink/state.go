package shrink

import (
	"reflect"
	"slices"

	"github.com/glcheck/glcheck/internal/hunt/trait"
	"github.com/glcheck/glcheck/scene"
)

// reset tries the zero value for a part of the scene, and failing that for each of its
// fields. It finds them by reflection, so that a new piece of state needs no code here.
// Edit applies a change to that part of a scene.
func reset[T any](k *shrinker, current T, edit func(s *scene.Scene, change func(*T))) {
	var visit func(v reflect.Value, path []int)
	visit = func(v reflect.Value, path []int) {
		zero := func(part *T) { follow(reflect.ValueOf(part).Elem(), path).SetZero() }
		if v.IsZero() {
			return
		}
		zeroed := k.try(func(s *scene.Scene) { edit(s, zero) })
		if zeroed {
			return
		}
		v = reflect.Indirect(v)
		for i := range parts(v) {
			visit(follow(v, []int{i}), append(slices.Clip(path), i))
		}
	}
	visit(reflect.ValueOf(current), nil)
}

// parts returns how many fields or elements of a value are worth resetting one by one.
func parts(v reflect.Value) int {
	switch {
	case v.Kind() == reflect.Struct && v.Type() != reflect.TypeFor[scene.Rect]():
		return v.NumField()
	case v.Kind() == reflect.Array && v.Type().Elem().Kind() == reflect.Struct:
		return v.Len()
	}
	return 0
}

// follow goes down a path of fields and elements. It copies what pointers on the way
// point at, since other scenes may share that.
func follow(v reflect.Value, path []int) reflect.Value {
	for _, i := range path {
		if v.Kind() == reflect.Pointer && v.CanSet() {
			own := reflect.New(v.Type().Elem())
			own.Elem().Set(v.Elem())
			v.Set(own)
		}
		v = reflect.Indirect(v)
		if v.Kind() == reflect.Struct {
			v = v.Field(i)
		} else {
			v = v.Index(i)
		}
	}
	return v
}

// resetField is [reset] for a field of a step.
func resetField[T any](k *shrinker, step int, field func(*scene.Step) *T) {
	reset(k, *field(&k.best.Steps[step]), func(s *scene.Scene, change func(*T)) { change(field(&s.Steps[step])) })
}

func (k *shrinker) simplifySteps() {
	for i := range k.best.Steps {
		if k.ctx.Err() != nil {
			return
		}
		if k.best.Steps[i].Call() != nil {
			k.simplifyCall(i)
		}
		switch kind := k.best.Steps[i].Kind(); kind {
		case scene.DrawStep:
			k.simplifyDraw(i)
		case scene.ClearFramebufferStep:
			k.simplifyFramebufferClear(i)
		case scene.BlitStep:
			resetField(k, i, func(s *scene.Step) *scene.Blit { return s.Blit })
		case scene.CopyStep:
			resetField(k, i, func(s *scene.Step) *scene.Transfer { return s.Copy })
		case scene.ResolveStep:
			resetField(k, i, func(s *scene.Step) *scene.Transfer { return s.Resolve })
		case scene.ClearStep:
			resetField(k, i, func(s *scene.Step) *scene.Clear { return s.Clear })
		case scene.GenerateMipmapsStep:
			resetField(k, i, func(s *scene.Step) *scene.Part { return s.GenerateMipmaps })
		case scene.InvalidateStep:
			resetField(k, i, func(s *scene.Step) *scene.Part { return s.Invalidate })
		case scene.FlushStep:
			resetField(k, i, func(s *scene.Step) *scene.Part { return s.Flush })
		case scene.WaitStep:
			resetField(k, i, func(s *scene.Step) *scene.Wait { return s.Wait })
		case scene.UploadStep:
			resetField(k, i, func(s *scene.Step) *scene.View { return &s.Upload.View })
		case scene.WriteStep:
			k.try(func(s *scene.Scene) {
				w := s.Steps[i].Write
				s.Steps[i].Write, s.Steps[i].Upload = nil, &scene.Upload{Resource: w.Buffer, View: scene.View{Offset: w.Offset, Size: w.Size}, Data: w.Data}
			})
		case scene.DispatchStep, scene.BarrierStep, scene.TextureBarrierStep, scene.FenceStep:
		default:
			panic("unknown kind of step " + kind)
		}
	}
}

func (k *shrinker) simplifyCall(step int) {
	resetField(k, step, func(s *scene.Step) **scene.Condition { return &s.Call().Condition })
	resetField(k, step, func(s *scene.Step) *bool { return &s.Call().SeamlessCubes })
	for _, key := range keys(k.best.Steps[step].Call().Views) {
		reset(k, k.best.Steps[step].Call().Views[key], func(s *scene.Scene, change func(*scene.View)) {
			views := s.Steps[step].Call().Views
			view := views[key]
			change(&view)
			views[key] = view
			if view == (scene.View{}) {
				delete(views, key)
			}
		})
		k.try(func(s *scene.Scene) { bindAlone(s, step, key) })
	}
}

// bindAlone gives a range of a buffer a buffer of its own, with the content that it starts with.
func bindAlone(s *scene.Scene, step int, key string) {
	call := s.Steps[step].Call()
	b, view := s.Buffers[call.Bind[key]], call.Views[key]
	if b == nil || view.Offset == 0 {
		return
	}
	offset, size := view.Range(b)
	piece := wordBuffer(b.Initial()[offset/4:][:(size+3)/4])
	if len(b.Record) == 1 && b.Record[0].Bits == 32 {
		piece.Record = b.Record
	}
	name := replacementName(s, step, call.Bind[key])
	s.Buffers[name], call.Bind[key], call.Views[key] = piece, name, scene.View{Format: view.Format}
}

// drawResets each take something out of a draw.
var drawResets = []func(*scene.Draw){
	func(d *scene.Draw) { d.Topology = scene.Triangles },
	func(d *scene.Draw) { d.Depth, d.DepthView = "", scene.View{} },
	func(d *scene.Draw) { d.Color, d.ColorViews = nil, nil },
	func(d *scene.Draw) {
		d.Color, d.ColorViews = d.Color[:min(len(d.Color), 1)], d.ColorViews[:min(len(d.ColorViews), 1)]
	},
	func(d *scene.Draw) {
		if d.State.Outputs != nil {
			first := d.State.Outputs[0]
			d.State.Outputs, d.State.Blend, d.State.MaskedChannels = nil, first.Blend, first.MaskedChannels
		}
	},
}

func (k *shrinker) simplifyDraw(step int) {
	try := func(change func(*scene.Draw)) {
		k.try(func(s *scene.Scene) {
			d := s.Steps[step].Draw
			samples := s.SampleCount(d)
			change(d)
			if len(d.Attachments()) == 0 {
				d.Samples = samples
			}
		})
	}
	try(func(d *scene.Draw) { d.State = scene.State{} })
	for _, setting := range trait.Settings {
		if setting.In(k.best.Steps[step].Draw) {
			try(setting.Reset)
		}
	}
	for _, change := range drawResets {
		try(change)
	}
	resetField(k, step, func(s *scene.Step) *scene.State { return &s.Draw.State })
	resetField(k, step, func(s *scene.Step) **scene.Query { return &s.Draw.Query })
	resetField(k, step, func(s *scene.Step) *scene.View { return &s.Draw.DepthView })
	for i := range k.best.Steps[step].Draw.ColorViews {
		resetField(k, step, func(s *scene.Step) *scene.View { return &s.Draw.ColorViews[i] })
	}
}

func (k *shrinker) simplifyFramebufferClear(step int) {
	k.try(func(s *scene.Scene) {
		c := s.Steps[step].ClearFramebuffer
		c.Color, c.ColorViews, c.ColorValues = nil, nil, nil
	})
	resetField(k, step, func(s *scene.Step) *scene.ClearFramebuffer { return s.ClearFramebuffer })
	k.try(func(s *scene.Scene) {
		c := s.Steps[step].ClearFramebuffer
		c.Depth, c.DepthView, c.DepthValue, c.StencilValue = "", scene.View{}, nil, nil
	})
}

// dropArguments removes what the shaders no longer use.
func (k *shrinker) dropArguments() {
	for i, step := range k.best.Steps {
		if step.Call() == nil {
			continue
		}
		thinMap(k, func(s *scene.Scene) map[string]string { return s.Steps[i].Call().Bind })
		thinMap(k, func(s *scene.Scene) map[string][]float64 { return s.Steps[i].Call().Uniforms })
		if step.Draw != nil {
			thinMap(k, func(s *scene.Scene) map[string]scene.Attribute { return s.Steps[i].Draw.Attributes })
			thinMap(k, func(s *scene.Scene) map[string][]float64 { return s.Steps[i].Draw.Constants })
		}
	}
	for _, name := range keys(k.best.Programs) {
		thinMap(k, func(s *scene.Scene) map[string]scene.OutputLocation { return s.Programs[name].Outputs })
	}
}
