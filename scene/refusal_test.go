package scene

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

// withResources completes a scene whose own text starts on line 2.
func withResources(text string) string {
	text = "version: 1\n" + text + "\n"
	for _, rest := range []string{
		"buffers: {b: {length: 4}, f: {type: float, length: 4}}",
		"images: {i: {format: rgba8, size: [2, 2]}, m: {format: rgba8, size: [2, 2], samples: 4}, d: {format: depth32f, size: [2, 2]}}",
		`programs: {c: {compute: "\n"}, v: {vertex: "\n", fragment: "\n"}}`,
	} {
		if key, _, _ := strings.Cut(rest, " "); !strings.Contains(text, "\n"+key) {
			text += rest + "\n"
		}
	}
	return text
}

func draw(keys string) string {
	return "steps: [draw: {program: v, vertices: {count: 3}, " + keys + "}]"
}

// In each text, ‸ stands before the place that the error must name.
var refusals = []struct{ text, message string }{
	{"‸stpes: []", "unknown key `stpes`; did you mean `steps`?"},
	{"‸textures: {}", "The choices: version, about,"},
	{"images:\n  i:\n    ‸sampels: 4", "did you mean `samples`?"},
	{"matrix: {n: [1]}\nimages: {é: {format: r8, size: [${n}, ${n + 1}], ‸sample: 4}}", "did you mean `samples`?"},
	{draw("size: [1, 1], state: {‸depth: less}"), "did you mean `depth_test`?"},
	{"images: {i: {format: ‸rgba_8, size: [1, 1]}}", "did you mean `rgba8`?"},
	{"steps: [barrier: [‸storage]]", "did you mean `shader_storage`?"},
	{"rules: [‸IL-999]", "there is no rule `IL-999`"},
	{"about: a\n‸about: b", "`about` is given twice, first on line 2"},
	{"about: a\n‸About: b", "`about` is given twice"},

	{"buffers:\n‸\tb: {length: 1}", "indent with spaces"},
	{"rules: [IL-6,\n  IL-1‸}", "not valid YAML"},
	{"about: ‸*nothing", "not valid YAML"},
	{"rules: &r [‸*r]", "within its own anchor"},
	{"about: a\n---\n‸version: 1", "a second YAML document"},
	{"buffers: ‸[a]", "expected a map, found a list"},

	{"buffers: {b: ‸{type: int}}", "`length` is missing"},
	{"buffers: {b: {length: ‸0}}", "0 is not between 1 and"},
	{"buffers: {b: {length: ‸1.5}}", "expected a whole number"},
	{"buffers: {b: {data: [1, ‸one]}}", `expected a number, found "one"`},
	{"buffers: {b: {data: [‸0.5]}}", "0.5 does not fit an integer of 32 bits"},
	{"buffers: {b: {type: ubyte, data: [‸256]}}", "does not fit an integer of 8 bits"},
	{"buffers: {b: {data: [1, 2], length: ‸1}}", "1 is not between 2 and"},
	{"buffers: {b: {data: [1], fill: ‸1}}", "`data` and `fill` exclude each other"},
	{"buffers: {b: {length: 1, random: ‸{min: 2, max: 1}}}", "in order"},
	{"buffers: {b: {file: ‸gone.bin}}", "cannot read gone.bin: file does not exist"},
	{"buffers: {b: {file: ‸three.bin}}", "3 bytes are not a whole number of elements"},
	{"buffers: {b: {length: 1, packed: ‸AAAA}}", "not zlib data"},
	{"buffers: {b: {length: 2, packed: ‸eJxjZGJmAQAAGAAL}}", "does not hold the 8 bytes"},
	{"images: {b: ‸{format: r8, size: [1, 1]}}", "both a buffer and an image"},
	{"images: {i: {format: r8, size: ‸[1]}}", "expected 2 to 3 numbers, found 1"},
	{"images: {i: {format: r8, file: ‸three.bin}}", "cannot read three.bin"},
	{"images: {i: {format: rg8, size: [2, 1], data: ‸[1, 0, 1]}}", "needs 4 numbers"},
	{"images: {i: {format: r8, size: [1, 1], samples: 4, mipmaps: ‸true}}", "does not apply to a multisample image"},
	{"programs: {p: ‸{defines: {A: 1}}}", "a `compute` or a `vertex` shader"},
	{"programs: {p: {compute: ‸gone.comp}}", "cannot read gone.comp"},
	{"programs: {p: {compute: \"\\n\", defines: {‸2x: 1}}}", "cannot be the name of a macro"},
	{"programs:\n  p:\n    compute: |\n      #version 450\n      ‸#include \"gone.glsl\"", "cannot include gone.glsl"},

	{"steps: [{barrier: ‸all, copy: {from: b, to: f}}]", "exclude each other"},
	{"steps: [clear: {buffer: ‸bb}]", "no buffer is named `bb`; did you mean `b`?"},
	{"steps: [clear: {buffer: ‸i}]", "`i` is an image"},
	{"steps: [clear: {image: d, value: ‸2}]", "2 is not between 0 and 1"},
	{"steps: [copy: ‸{from: i, to: m}]", "one sample count"},
	{"steps: [resolve: ‸{from: i, to: m}]", "from a multisample image"},
	{"steps: [dispatch: {program: ‸v, groups: 1}]", "`v` has no compute shader"},
	{"steps: [dispatch: {program: c, indirect: ‸{buffer: b, offset: 8}}]", "must hold three words"},
	{"steps: [dispatch: {program: c, groups: 1, bind: {B: ‸x}}]", "no buffer or image is named `x`"},
	{"steps: [draw: ‸{program: v, vertices: {count: 3}}]", "a draw needs `color` or `depth`, or a `size`"},
	{draw("color: [i, ‸m]"), "one sample count"},
	{draw("color: [‸d]"), "does not suit this attachment"},
	{draw("color: i, indices: ‸f"), "an index buffer has the type"},
	{draw("color: i, attributes: {a: ‸{buffer: f, components: 2, stride: 2}}"), "are in bytes"},
	{draw("color: i, topology: ‸patches"), "does not draw patches"},
	{draw("color: i, state: {alpha_to_one: ‸maybe}"), "expected true or false"},

	{"images: {i: ‸{format: r8, shape: cube, size: [2, 1]}}", "faces of a cube are square"},
	{"images: {i: {format: r8, size: [2, 1], levels: ‸3}}", "3 is not between 1 and 2"},
	{"images: {i: ‸{format: bc1, size: [4, 4, 4]}}", "no image of the shape 3d"},
	{"images: {i: {format: bc1, size: [4, 4], file: ‸three.bin}}", "needs 8 bytes, and the file has 3"},
	{"images: {i: {format: r8, shape: rectangle, size: [1, 1], wrap: ‸repeat}}", "wraps by clamp_to_edge"},
	{draw("color: i, bind: {t: {image: i, format: ‸r16f}}"), "cannot be seen as r16f"},
	{draw("color: i, bind: {t: {image: i, shape: ‸cube}}"), "cannot be seen as cube"},
	{draw("color: i, bind: {t: {image: i, swizzle: ‸rgbx}}"), "unknown value `x`"},
	{draw("color: i, bind: {t: {buffer: b, offset: 8, size: ‸12}}"), "12 bytes from byte 8 are not within the 16"},
	{draw("color: i, bind: {t: {buffer: b, format: ‸rgb8}}"), "a buffer texture cannot have"},
	{draw("color: [{image: i, layer: ‸1}]"), "1 is not between 0 and 0"},
	{draw("color: i, query: {buffer: b, continues: ‸true}"), "the previous draw must have the same query"},
	{draw("color: i, attributes: {a: {buffer: f, components: 4, bgra: ‸true}}"), "needs 4 normalized components"},
	{draw("color: i, state: {depth_range: [0, ‸2]}"), "2 is not between 0 and 1"},
	{"steps: [clear: {image: i, region: ‸[1, 1, 2, 1]}]", "not within `i`"},
	{"steps: [clear: ‸{buffer: b, offset: 2}]", "must keep to the elements"},
	{"steps: [upload: {buffer: b, offset: 12, data: ‸[1, 2]}]", "these are 8 bytes, and the range has 4"},
	{"steps: [upload: ‸{image: m, fill: 1}]", "cannot upload to a multisample"},
	{"steps: [copy: ‸{from: b, to: {buffer: b, offset: 4}}]", "copied onto itself"},
	{"steps: [copy: {from: i, to: ‸{buffer: b, offset: 4}}]", "the texels take 16 bytes"},
	{"steps: [copy: ‸{from: i, to: d}]", "cannot copy rgba8 to depth32f"},
	{"steps: [blit: ‸{from: m, to: i, source: [0, 0, 1, 1]}]", "cannot scale a multisample image"},
	{"steps: [blit: {from: d, to: d, filter: ‸linear}]", "cannot filter depth32f"},
	{"steps: [clear_framebuffer: {depth: d, stencil_value: ‸1}]", "no attachment with stencil"},
	{"steps: [write: {buffer: ‸b, data: 1}]", "has no `mapping`"},
	{"steps: [flush: ‸b]", "`mapping: flushed`"},
	{"steps: [wait: ‸f, fence: f]", "no fence before this step"},
	{"steps: [repeat: {times: 2, as: n, steps: [clear: {buffer: b, offset: ‸${16 * n}}]}]", "byte 16 is not within"},
	{"matrix: {n: [1]}\nsteps: [repeat: {times: 2, as: ‸n, steps: []}]", "already names a matrix value"},
	{"steps: [repeat: ‸3]", "a repeat reads"},

	{"checks: [‸{buffer: b}]", "a check needs `equals`"},
	{"checks: [{buffer: b, at: 3, equals: ‸[1, 2]}]", "run past the 4 elements"},
	{"checks: [{buffer: b, one_of: [[1], ‸[1, 2]]}]", "have one length"},
	{"checks: [{buffer: b, unordered: {count: ‸f}}]", "the counter of a list is an integer"},
	{"checks: [{image: i, pixel: ‸[2, 0], equals: 0}]", "not within `i`"},
	{"checks: [{image: m, sample: ‸4, equals: 0}]", "4 is not between 0 and 3"},
	{"checks: [{image: i, equals: [‸255, 0, 0]}]", "255 is not between 0 and 1"},
	{"checks: [{image: i, golden: ‸s.yaml}]", "a .png file"},

	{"matrix: {‸n: []}", "`n` has no values"},
	{"matrix: {n: [1, ‸1]}", "the value 1 twice"},
	{"matrix: {samples: [1]}\nabout: ‸${sample}", "did you mean `samples`?"},
	{"matrix: {n: [1]}\nabout: ‸${1 / (n - 1)}", "division by zero"},
	{"matrix: {n: [1]}\nwhen: ‸${n > 1}", "rules out every case"},
	{"subgroup_sizes: [‸24]", "a power of two"},

	{"allow: [{rule: ‸MEM-999, why: a}]", "there is no rule `MEM-999`"},
	{"allow: [‸{why: a}]", "`rule` is missing"},
	{"allow: [‸{rule: MEM-7}]", "has no reason"},
	{"allow: [‸{rule: MEM-7, why: ' '}]", "has no reason"},
	{"allow: [‸MEM-7]", "a waiver reads {rule:"},
	{"allow: [{rule: MEM-7, at: ‸a.comp:x, why: a}]", "reads FILE:LINE"},
	{"allow: [{rule: MEM-7, at: ‸{line: 3}, why: a}]", "reads FILE:LINE"},
	{"allow: [{rule: MEM-7, at: ‸a.comp:0, why: a}]", "lines count from 1"},
	{"allow: [{rule: MEM-7, at: ‸a.comp:9-3, why: a}]", "end before they start"},
	{"allow: [{rule: MEM-7, at: ‸[], why: a}]", "names no place"},
}

func TestRefusalsNameThePlace(t *testing.T) {
	for _, test := range refusals {
		text := withResources(test.text)
		before, _, _ := strings.Cut(text, "‸")
		lines := strings.Split(before, "\n")
		want := Position{"s.yaml", len(lines), len([]rune(lines[len(lines)-1])) + 1}
		fault := files{"s.yaml": strings.Replace(text, "‸", "", 1), "three.bin": "abc"}.mustFail(t)
		if fault.Position != want || !strings.Contains(fault.Message, test.message) || fault.Excerpt == "" {
			t.Errorf("%s\n got %v\nwant %v: %s", test.text, fault, want, test.message)
		}
	}
}

func TestFilesThatAreNoScenes(t *testing.T) {
	for text, message := range map[string]string{
		"":                        "the file is empty",
		"# nothing\n":             "the file is empty",
		"just words":              "a map that starts with `version: 1`",
		"\xff\xfev\x00e\x00r\x00": "save it as UTF-8",
		"about: a":                "`version: 1` is missing",
		"verison: 1":              "did you mean `version`?",
		"version: 2\nnew: key":    "reads scene version 1, not 2",
		"version: 1":              "it would test nothing",
	} {
		if fault := (files{"s.yaml": text}).mustFail(t); fault.File != "s.yaml" || !strings.Contains(fault.Message, message) {
			t.Errorf("%q: got %v, want %s", text, fault, message)
		}
	}
}

// series repeats a line, with # counting from 1 and @ from 0.
func series(count int, line string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i+1), "@", fmt.Sprint(i)).Replace(line) + "\n")
	}
	return text.String()
}

func includes(depth int, each string) files {
	folder := files{"s.yaml": "version: 1\nprograms: {p: {compute: '0'}}", fmt.Sprint(depth): "\n"}
	for i := range depth {
		folder[fmt.Sprint(i)] = strings.ReplaceAll(each, "NEXT", fmt.Sprint(i+1))
	}
	return folder
}

// All that a refusal allocates bounds both its time and its memory.
func TestLimits(t *testing.T) {
	one := func(text string) files {
		return files{"s.yaml": withResources(text), "long": strings.Repeat("\n", 1<<19)}
	}
	for name, test := range map[string]struct {
		folder  files
		message string
	}{
		"file size":     {one("#" + strings.Repeat("x", maxSceneBytes)), "limit of 16 MiB"},
		"values":        {one("rules: [" + strings.Repeat("1,", 7<<20) + "]"), "limit of 2000000 values"},
		"brackets":      {one("rules: " + strings.Repeat("[", 4<<20)), "nest deeper"},
		"dashes":        {one("rules:\n" + strings.Repeat("- ", 4<<20)), "nest deeper"},
		"just too deep": {one("rules: " + strings.Repeat("[", 65) + strings.Repeat("]", 65)), "nest deeper"},
		"alias depth":   {one("rules:\n- &a0 []\n" + series(1000, "- &a# [*a@]")), "nest deeper"},
		"aliases":       {one("rules:\n- &a0 [1]\n" + series(40, "- &a# [*a@, *a@]")), "limit of 2000000 values"},
		"aliased text":  {one("about: &a " + strings.Repeat("x", 1<<20) + "\nrules: [" + strings.Repeat("*a,", 1000) + "]"), "limit of 2000000 values"},
		"merges":        {one("buffers: &a\n" + series(2000, "  b#: 1") + "images: {<<: [" + strings.Repeat("*a,", 1e5) + "]}"), "limit of 2000000 values"},
		"matrix cases":  {one("matrix:\n" + series(30, "  n#: [1, 2, 3, 4, 5, 6, 7, 8]")), "limit of 100000 cases"},
		"matrix names":  {one("matrix:\n" + series(1000, "  n#: [1]")), "limit of 32 names"},
		"matrix label":  {one("matrix: {n: [" + strings.Repeat("x", 300) + "]}"), "too long for a case's id"},
		"matrix values": {one("matrix:\n  n0: [1]\n" + series(30, "  n#: [{name: a, v: ['${n@}', '${n@}']}]") + "about: ${n30}"), "limit of 2000000 values"},
		"matrix text":   {one("matrix:\n  n0: [1]\n" + series(30, "  n#: ['${n@}${n@}']") + "about: ${n30}"), "limit of 4 MiB"},
		"repeats":       {one("steps: " + strings.Repeat("[repeat: {times: 1000, steps: ", 4) + "[]" + strings.Repeat("}]", 4)), "limit of 2000000 values"},
		"uploads":       {one("buffers: {b: {length: 1e8}}\nsteps: [repeat: {times: 9, steps: [upload: {buffer: b, fill: 1}]}]"), "limit of 2 GiB"},
		"buffers":       {one("buffers:\n" + series(9, "  b#: {length: 1e8, fill: 1}")), "limit of 2 GiB"},
		"samples":       {one("images: {i: {format: rgba8, size: [16384, 16384], samples: 64}}"), "limit of 2 GiB"},
		"mip levels":    {one("images: {i: {format: rg32f, size: [16384, 16000], mipmaps: true}}"), "limit of 2 GiB"},
		"image side":    {one("images: {i: {format: r8, size: [16385, 1]}}"), "between 1 and 16384"},
		"shader size":   {files{"s.yaml": "version: 1\nprograms: {p: {compute: a}}", "a": strings.Repeat("x", maxShaderBytes+1)}, "limit of 4 MiB"},
		"all shaders":   {one("programs:\n" + series(1000, "  p#: {compute: long}")), "limit of 1000000 lines"},
		"include depth": {includes(40, `#include "NEXT"`), "limit of 32"},
		"include fan":   {includes(30, "#include \"NEXT\"\n#include \"NEXT\""), "limit of 4 MiB"},
		"include cycle": {includes(1, `#include "0"`), "includes itself"},
	} {
		t.Run(name, func(t *testing.T) {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			fault := test.folder.mustFail(t)
			runtime.ReadMemStats(&after)
			if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; !strings.Contains(fault.Message, test.message) || allocated > 450 {
				t.Errorf("got %.200v after allocating %d MiB, want %s", fault, allocated, test.message)
			}
		})
	}
}
