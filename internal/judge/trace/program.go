package trace

import (
	"maps"
	"sync"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/reference"
	"github.com/glcheck/glcheck/scene"
)

// A programs caches what is known of each program, by its name, since a trace uses a few programs many times.
type programs map[string]*program

type program struct {
	// refusal says why the reference cannot run the program, or returns nil.
	refusal func() error

	// readOnly holds the keys of [scene.Call.Bind] through which the shaders store nothing.
	readOnly map[string]bool
}

func (p programs) of(s *scene.Scene, name string) *program {
	if p[name] == nil {
		alone := &scene.Scene{Programs: map[string]*scene.Program{name: s.Programs[name]}}
		p[name] = &program{refusal: sync.OnceValue(func() error { return compiles(alone) }), readOnly: readOnlyKeys(s.Programs[name])}
	}
	return p[name]
}

func readOnlyKeys(p *scene.Program) map[string]bool {
	declarations, err := reference.Declarations(p)
	if err != nil {
		return nil
	}
	keys := map[string]bool{}
	for _, texture := range declarations.Textures {
		for _, name := range append(texture.ElementNames(), texture.Name) {
			keys[name] = isReadOnly(texture.Kind, texture.Use)
		}
	}
	for _, block := range declarations.Blocks {
		keys[block.Name] = isReadOnly(block.Kind, block.Use)
	}
	return keys
}

func isReadOnly(kind scene.UnitKind, use declared.Use) bool {
	return kind == scene.TextureUnit || kind == scene.UniformUnit || !use.Written
}

// stored returns the resources that a step's shaders may store to.
func (p programs) stored(s *scene.Scene, step *scene.Step) (names []string) {
	call := step.Call()
	if call == nil {
		return nil
	}
	readOnly := p.of(s, call.Program).readOnly
	for key, name := range call.Bind {
		unit, isUnit := scene.ParseUnit(key)
		isRead := readOnly[key] || isUnit && isReadOnly(unit.Kind, declared.Use{Written: true})
		if !isRead {
			names = append(names, name)
		}
	}
	return names
}

// forgetAllBut drops the programs that some entries do not use, once there are many.
func (p programs) forgetAllBut(entries []*entry) {
	const many = 1024
	if len(p) < many {
		return
	}
	used := map[string]bool{}
	for _, e := range entries {
		if call := e.step.Call(); call != nil {
			used[call.Program] = true
		}
	}
	maps.DeleteFunc(p, func(name string, _ *program) bool { return !used[name] })
}
