package scene

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
)

// A Step is one OpenGL command with all the state that it needs. Exactly one of
// its actions is set.
type Step struct {
	Position Position
	Origin   *Origin // nil unless the step comes from a trace

	Clear    *Clear
	Copy     *Transfer
	Resolve  *Transfer
	Barrier  Barrier
	Dispatch *Dispatch
	Draw     *Draw

	Upload           *Upload
	ClearFramebuffer *ClearFramebuffer
	Blit             *Blit
	GenerateMipmaps  *Part
	Invalidate       *Part
	TextureBarrier   bool

	Write *Write
	Flush *Part
	Fence string // the name of a new fence; a name may be used again
	Wait  *Wait
}

// An Origin is the call of an application that a step stands for. It changes how the
// step is named in findings, and nothing else.
type Origin struct {
	Number int    // of the call in the trace
	Name   string // such as "glDrawArrays"
	Group  string // the debug groups around it, joined by " > "
}

// A StepKind is the key of a step in a scene file.
type StepKind string

// The kinds of step.
const (
	ClearStep    StepKind = "clear"
	CopyStep     StepKind = "copy"
	ResolveStep  StepKind = "resolve"
	BarrierStep  StepKind = "barrier"
	DispatchStep StepKind = "dispatch"
	DrawStep     StepKind = "draw"

	UploadStep           StepKind = "upload"
	ClearFramebufferStep StepKind = "clear_framebuffer"
	BlitStep             StepKind = "blit"
	GenerateMipmapsStep  StepKind = "generate_mipmaps"
	InvalidateStep       StepKind = "invalidate"
	TextureBarrierStep   StepKind = "texture_barrier"

	WriteStep StepKind = "write"
	FlushStep StepKind = "flush"
	FenceStep StepKind = "fence"
	WaitStep  StepKind = "wait"
)

// Kind says which of the step's actions is set.
func (s *Step) Kind() StepKind {
	for _, action := range s.actions() {
		if action.isSet {
			return action.kind
		}
	}
	return BarrierStep
}

type action struct {
	kind  StepKind
	isSet bool
}

func (s *Step) actions() [16]action {
	return [...]action{
		{DrawStep, s.Draw != nil},
		{DispatchStep, s.Dispatch != nil},
		{ClearStep, s.Clear != nil},
		{CopyStep, s.Copy != nil},
		{ResolveStep, s.Resolve != nil},
		{UploadStep, s.Upload != nil},
		{ClearFramebufferStep, s.ClearFramebuffer != nil},
		{BlitStep, s.Blit != nil},
		{GenerateMipmapsStep, s.GenerateMipmaps != nil},
		{InvalidateStep, s.Invalidate != nil},
		{TextureBarrierStep, s.TextureBarrier},
		{WriteStep, s.Write != nil},
		{FlushStep, s.Flush != nil},
		{FenceStep, s.Fence != ""},
		{WaitStep, s.Wait != nil},
		{BarrierStep, s.Barrier != 0},
	}
}

// Call returns the program and bindings of a draw or a dispatch, or nil.
func (s *Step) Call() *Call {
	switch {
	case s.Draw != nil:
		return &s.Draw.Call
	case s.Dispatch != nil:
		return &s.Dispatch.Call
	}
	return nil
}

// Condition returns what decides whether the step runs, or nil if it always does.
func (s *Step) Condition() *Condition {
	switch {
	case s.Call() != nil:
		return s.Call().Condition
	case s.ClearFramebuffer != nil:
		return s.ClearFramebuffer.Condition
	case s.Blit != nil:
		return s.Blit.Condition
	}
	return nil
}

// DropCondition makes the step run always.
func (s *Step) DropCondition() {
	switch {
	case s.Call() != nil:
		s.Call().Condition = nil
	case s.ClearFramebuffer != nil:
		s.ClearFramebuffer.Condition = nil
	case s.Blit != nil:
		s.Blit.Condition = nil
	}
}

// Binds reports whether the step gives a resource to its shaders.
func (s *Step) Binds(resource string) bool {
	if call := s.Call(); call != nil {
		for _, binding := range call.Bind {
			if binding == resource {
				return true
			}
		}
	}
	return false
}

// Reads returns the resources that the step may read, sorted. A step does not know what
// its shaders do, so all that it binds counts, and so do the attachments of a draw.
func (s *Step) Reads() []string {
	reads, _ := s.resources()
	return reads
}

// Writes returns the resources that the step may change, sorted. All that it binds counts.
func (s *Step) Writes() []string {
	_, writes := s.resources()
	return writes
}

func (s *Step) resources() (reads, writes []string) {
	switch kind := s.Kind(); kind {
	case DrawStep:
		writes = slices.AppendSeq(slices.Clone(s.Draw.Attachments()), maps.Values(s.Draw.Bind))
		reads = append(s.Draw.sources(), writes...)
		if s.Draw.Query != nil {
			writes = append(writes, s.Draw.Query.Buffer)
		}
	case DispatchStep:
		writes = slices.Collect(maps.Values(s.Dispatch.Bind))
		reads = append([]string{s.Dispatch.Indirect}, writes...)
	case ClearStep:
		writes = []string{s.Clear.Resource}
	case CopyStep, ResolveStep:
		transfer := cmp.Or(s.Copy, s.Resolve)
		reads, writes = []string{transfer.From}, []string{transfer.To}
	case UploadStep:
		writes = []string{s.Upload.Resource}
	case ClearFramebufferStep:
		writes = append([]string{s.ClearFramebuffer.Depth}, s.ClearFramebuffer.Color...)
	case BlitStep:
		reads, writes = []string{s.Blit.From}, []string{s.Blit.To}
	case GenerateMipmapsStep:
		reads, writes = []string{s.GenerateMipmaps.Resource}, []string{s.GenerateMipmaps.Resource}
	case InvalidateStep:
		writes = []string{s.Invalidate.Resource}
	case WriteStep:
		writes = []string{s.Write.Buffer}
	case FlushStep:
		writes = []string{s.Flush.Resource}
	case BarrierStep, TextureBarrierStep, FenceStep, WaitStep:
	default:
		panic("unknown kind of step " + kind)
	}
	if condition := s.Condition(); condition != nil {
		reads = append(reads, condition.Buffer)
	}
	return distinctNames(reads), distinctNames(writes)
}

func distinctNames(names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}

// Clone returns a copy of the step that can be changed freely. Only [Words] are shared.
func (s *Step) Clone() Step {
	clone := *s
	unshare(reflect.ValueOf(&clone).Elem())
	return clone
}

// unshare replaces every pointer, slice and map within a value by a copy.
// Reflection keeps it right when a step gains a field.
func unshare(v reflect.Value) {
	if v.IsZero() || v.Type() == reflect.TypeFor[Words]() {
		return
	}
	copyOf := func(original reflect.Value) reflect.Value {
		fresh := reflect.New(original.Type()).Elem()
		fresh.Set(original)
		unshare(fresh)
		return fresh
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(copyOf(v.Elem()).Addr())
	case reflect.Struct:
		for _, field := range v.Fields() {
			unshare(field)
		}
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	case reflect.Map:
		fresh := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, value := range v.Seq2() {
			fresh.SetMapIndex(key, copyOf(value))
		}
		v.Set(fresh)
	}
}

// StepName names a step in a sentence: "step 3 (draw)", or "call 1234 (glDrawArrays)"
// if it comes from a trace. The index counts from 0.
func (s *Scene) StepName(index int) string {
	step := &s.Steps[index]
	if step.Origin != nil {
		return fmt.Sprintf("call %d (%s)", step.Origin.Number, step.Origin.Name)
	}
	return fmt.Sprintf("step %d (%s)", index+1, step.Kind())
}
