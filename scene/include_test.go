package scene_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/glcheck/glcheck/scene"
)

// includeFiles holds what the shaders of these tests include.
var includeFiles = map[string]string{
	"secret.glsl":     "secret",
	"once.glsl":       "#pragma once\nonce",
	"guarded.glsl":    "#ifndef GUARD\n#define GUARD\n#include \"guarded.glsl\"\nguarded\n#endif",
	"version.glsl":    "#version 450\nprelude",
	"local.glsl":      "beside",
	"lib/local.glsl":  "on_path",
	"lib/deep/a.glsl": "#include \"..\\local.glsl\"",
}

func fileSystem(files map[string]string) fstest.MapFS {
	all := fstest.MapFS{}
	for name, text := range files {
		all[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return all
}

// Lines are separated by semicolons here.
func TestExpand(t *testing.T) {
	prelude := scene.NewShader("", `#include "version.glsl"`, scene.Position{File: "settings"}).Lines
	for name, test := range map[string]struct {
		source     scene.Source
		text, want string
	}{
		"missing under a false condition": {text: `#if A > 2;#include "none";#endif`, want: `#if A > 2;#endif`},
		"chosen by a define":              {text: `#if A == 2;#include "secret.glsl";#endif`, want: `#if A == 2;secret;#endif`},
		"named by a macro":                {text: `#define B "secret.glsl";#include B`, want: `#define B "secret.glsl";secret`},
		"left to the driver":              {text: `#ifdef GL_X;#include "none";#endif`, want: `#ifdef GL_X;#error cannot include none: file does not exist;#endif`},
		"a continued condition":           {text: `#if A && \;0;#include "none";#endif`, want: `#if A && \;0;#endif`},
		"a continued comment":             {text: `// \;#include "none"`, want: `// \;#include "none"`},
		"once":                            {text: `#include "once.glsl";#include "lib/../once.glsl"`, want: `#pragma once;once`},
		"once, first skipped":             {text: `#if 0;#include "once.glsl";#endif;#include "once.glsl"`, want: `#if 0;#endif;#pragma once;once`},
		"once, first left to the driver": {
			text: `#if GL_X;#include "once.glsl";#endif;#include "once.glsl";#include "once.glsl"`,
			want: `#if GL_X;#define GLCHECK_ONCE_1;once;#endif;#ifndef GLCHECK_ONCE_1;#pragma once;once;#endif`,
		},
		"a guard": {text: `#include "guarded.glsl"`, want: `#ifndef GUARD;#define GUARD;#ifndef GUARD;#define GUARD;guarded;#endif;guarded;#endif`},
		"include paths": {
			source: scene.Source{IncludePaths: []string{"lib"}},
			text:   `#include "local.glsl";#include <local.glsl>;#include "/local.glsl";#include "deep\a.glsl"`, want: `beside;on_path;on_path;on_path`,
		},
		"include once":             {source: scene.Source{IncludeOnce: true}, text: `#include "secret.glsl";#include "secret.glsl"`, want: `#pragma once;secret`},
		"the prelude's version":    {source: scene.Source{Prelude: prelude}, text: `own`, want: `#version 450;prelude;own`},
		"the shader's own version": {source: scene.Source{Prelude: prelude}, text: `#version 330 /*;*/;own`, want: `#version 330 /*;*/;prelude;own`},
		"hoisting": {
			source: scene.Source{Prelude: prelude, HoistExtensions: true},
			text:   `own;#extension GL_A : enable;#if 0;#extension GL_B : enable;#endif`, want: `#version 450;#extension GL_A : enable;prelude;own;#if 0;#extension GL_B : enable;#endif`,
		},
	} {
		test.source.Shader = scene.NewShader(scene.Compute, strings.ReplaceAll(test.text, ";", "\n"), scene.Position{File: "main.comp", Line: 1, Column: 1})
		shader, err := scene.Loader{FS: fileSystem(includeFiles)}.Expand(&test.source, map[string]string{"A": "2"})
		if got := strings.ReplaceAll(strings.TrimSpace(shader.Text()), "\n", ";"); err != nil || got != test.want {
			t.Errorf("%s: got %s (%v), want %s", name, got, err, test.want)
		}
	}
}

func loadText(loader scene.Loader, file, text string) (*scene.Scene, error) {
	cases, err := loader.Parse(file, []byte("version: 1\n"+text))
	if err != nil {
		return nil, err
	}
	return cases[0].Load()
}

func TestSceneEmbedsOnlyIncludesThatMayBeCompiled(t *testing.T) {
	for settings, want := range map[string]bool{
		"}}":                             false,
		", defines: {A: 1}}}":            true,
		"}}\ncontrol: {defines: {A: 1}}": true,
	} {
		const program = `programs: {p: {compute: "#ifdef A\n#include \"secret.glsl\"\n#endif\n"`
		s, err := loadText(scene.Loader{FS: fileSystem(includeFiles)}, "scene.yaml", program+settings)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Contains(s.Programs["p"].Shaders[0].Text(), "\nsecret\n"); got != want {
			t.Errorf("with %q, embedded: %t", settings, got)
		}
	}
}

func TestSceneHasIncludePathsAndAPrelude(t *testing.T) {
	const text = "include_paths: lib\nprelude: version.glsl\n" + `programs: {p: {compute: "#include <local.glsl>\n"}}`
	s, err := loadText(scene.Loader{FS: fileSystem(includeFiles)}, "scene.yaml", text)
	if err != nil {
		t.Fatal(err)
	}
	if got := s.Programs["p"].Shaders[0].Text(); got != "#version 450\nprelude\non_path\n" {
		t.Errorf("got %q", got)
	}
}

type outsideFiles []string

func (o *outsideFiles) ReadOutside(_, file string) { *o = append(*o, filepath.Base(file)) }

func writeFiles(t *testing.T, files map[string]string) (folder string) {
	folder = t.TempDir()
	if err := os.CopyFS(folder, fileSystem(files)); err != nil {
		t.Fatal(err)
	}
	return folder
}

func TestReadsFromOutsideAreReported(t *testing.T) {
	folder := writeFiles(t, map[string]string{
		"data.bin": "1234", "far.glsl": "", "linked.glsl": "", "unused.glsl": "", "work/near.glsl": "",
		"scenes/a.comp": "#include \"../far.glsl\"\n#include \"../work/near.glsl\"\n#include \"link.glsl\"\n#if 0\n#include \"../unused.glsl\"\n#endif",
	})
	if err := os.Symlink("../linked.glsl", filepath.Join(folder, "scenes", "link.glsl")); err != nil {
		t.Skip(err)
	}
	t.Chdir(filepath.Join(folder, "work"))
	var got outsideFiles
	if _, err := loadText(scene.Loader{Observer: &got}, "../scenes/scene.yaml", "buffers: {b: {file: ../data.bin}}\nprograms: {p: {compute: a.comp}}"); err != nil {
		t.Fatal(err)
	}
	slices.Sort(got)
	if want := []string{"data.bin", "far.glsl", "linked.glsl"}; !slices.Equal(slices.Compact(got), want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestIncludesInAnyLetterCase(t *testing.T) {
	folder := writeFiles(t, map[string]string{"a.comp": "#include \"LIB\\Once.GLSL\"\n#include \"lib/once.glsl\"", "lib/once.glsl": "#pragma once\nonce"})
	shader, err := scene.Loader{}.LoadShader(scene.Compute, filepath.Join(folder, "a.comp"))
	if err != nil || shader.Text() != "#pragma once\nonce\n" {
		t.Errorf("got %q, %v", shader.Text(), err)
	}
}

func TestUnreadableIncludesAreErrors(t *testing.T) {
	folder := writeFiles(t, map[string]string{"marked": "\xff\xfea\x00", "unmarked": "\x00a\x00b", "wider": "\xff\xfe\x00\x00a\x00\x00\x00", "include/near": "", "sub/empty": ""})
	for link, target := range map[string]string{"circle": "circle", "dangling": "nowhere"} {
		if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
			t.Skip(err)
		}
	}
	for name, want := range map[string]string{
		"../marked": "UTF-16", "../unmarked": "UTF-16", "../wider": "UTF-32", "../circle": "links", "../dangling": "no such file",
		"../include": "folder", "near": "add " + filepath.Join(folder, "include") + " to the include paths",
	} {
		_, err := loadText(scene.Loader{}, filepath.Join(folder, "sub", "scene.yaml"), `programs: {p: {compute: "#include \"`+name+`\"\n"}}`)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

func FuzzExpand(f *testing.F) {
	f.Add("#version 450 /*\n*/\n#if GL_X\n#include \"once.glsl\"\n#else\n#include <guarded.glsl>\n#endif\n#include \"once.glsl\" \\\n#extension GL_A : enable")
	f.Fuzz(func(_ *testing.T, text string) {
		shader := scene.NewShader(scene.Compute, text, scene.Position{File: "main.comp"})
		loader := scene.Loader{FS: fileSystem(map[string]string{"once.glsl": includeFiles["once.glsl"], "main.comp": text})}
		_, _ = loader.Expand(&scene.Source{Shader: shader, Prelude: shader.Lines[:1], HoistExtensions: true, IncludeOnce: len(text)%2 == 0}, nil)
	})
}
