// Package picture draws the images of a judged case for people to look at.
package picture

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/atomicfile"
	"github.com/glcheck/glcheck/scene"
)

// A Resource holds what both sides left in a buffer or an image.
type Resource struct {
	Reference, Driver scene.Words // either may be nil
	Wrong             []int       // the cells that nothing excuses, ascending
	Unjudged          []int       // those that are visibly off, though no bound excludes them

	compared *compare.Resource // nil if the sides were not compared
}

// A Mark says what the judge made of a cell.
type Mark uint8

// The marks. The script of report.html knows them by these numbers.
const (
	Same    Mark = iota // or only one side ran
	Allowed             // the sides differ as the rules or the scene allow
	Unjudged
	NotCompared // the sides differ, and the judge did not look
	Wrong
)

// Mark returns the mark of a cell, given whether the sides differ in it.
func (r Resource) Mark(cell int, differs bool) Mark {
	_, isWrong := slices.BinarySearch(r.Wrong, cell)
	_, isUnjudged := slices.BinarySearch(r.Unjudged, cell)
	switch {
	case isWrong:
		return Wrong
	case isUnjudged:
		return Unjudged
	case !differs:
		return Same
	case r.compared == nil:
		return NotCompared
	}
	if _, isCompared := r.compared.Tolerance(cell, 0); !isCompared {
		return NotCompared
	}
	return Allowed
}

// Shown returns those of the named resources that are worth a picture. An application has hundreds of
// resources, so for a trace these are only its frames and readbacks.
func Shown(s *scene.Scene, names []string) []string {
	if !s.IsTrace() {
		return names
	}
	return slices.DeleteFunc(names, s.Ignores)
}

// ResourceOf gathers what a result knows of a resource.
func ResourceOf(result *judge.Result, name string) (r Resource) {
	if result.Reference != nil {
		r.Reference = result.Reference.Resources[name]
	}
	if result.Driver != nil {
		r.Driver = result.Driver.Resources[name]
	}
	for _, difference := range result.Differences {
		if difference.Resource == name {
			r.Wrong = append(r.Wrong, difference.Cells...)
		}
	}
	slices.Sort(r.Wrong)
	r.Wrong = slices.Compact(r.Wrong)
	for _, unjudged := range result.Unjudged {
		if unjudged.Resource == name {
			r.Unjudged = unjudged.Cells
		}
	}
	if result.Compared {
		r.compared = compare.ResourceOf(result.Scene, name)
	}
	return r
}

// A View says what a picture shows of an image.
type View string

// The views.
const (
	Reference  View = "reference"
	Driver     View = "driver"
	Difference View = "difference"
)

// A File is a picture in PNG form.
type File struct {
	Name    string // such as color.driver.png
	Image   string
	View    View
	Content []byte
}

// Files draws level 0 of every image of a result: each side that ran, and their
// difference if there is one. Samples or layers stand side by side.
func Files(result *judge.Result) (files []File) {
	if result.Scene == nil {
		return nil
	}
	for _, name := range Shown(result.Scene, result.Scene.ImageNames()) {
		m, r := result.Scene.Images[name], ResourceOf(result, name)
		add := func(view View, colorOf func(texel int) color.RGBA) {
			var content bytes.Buffer
			_ = png.Encode(&content, sheet(m.Level(0), colorOf)) // fails only for an empty picture
			files = append(files, File{FileName(name) + "." + string(view) + ".png", name, view, content.Bytes()})
		}
		p := painter{r, PaletteOf(m, r.Reference, r.Driver), m.Format.Channels(), m.Format.TexelWords()}
		if r.Reference != nil {
			add(Reference, func(texel int) color.RGBA { return p.color(r.Reference, texel).opaque() })
		}
		if r.Driver != nil {
			add(Driver, func(texel int) color.RGBA { return p.color(r.Driver, texel).opaque() })
		}
		if r.Reference != nil && (len(r.Wrong) > 0 || r.Driver != nil && !slices.Equal(r.Reference, r.Driver)) {
			add(Difference, p.difference)
		}
	}
	return files
}

// Write puts pictures into a folder.
func Write(folder string, files []File) error {
	for _, file := range files {
		if err := atomicfile.WriteBytes(filepath.Join(folder, file.Name), file.Content); err != nil {
			return err
		}
	}
	return nil
}

// Folder returns the relative path for a case's pictures. It is unique, and as close to the id as is safe.
func Folder(id string) string {
	parts := strings.Split(filepath.ToSlash(id), "/")
	for i, part := range parts {
		parts[i] = FileName(part)
	}
	return filepath.Join(parts...)
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9_=,.-]+|^\.+|\.+$`)

// FileName turns any text into one harmless part of a path. Different texts get
// different names, also where the file system ignores letter case.
func FileName(text string) string {
	const longest = 100
	name := unsafeInName.ReplaceAllString(strings.ToLower(text), "_")
	if name == text && len(name) <= longest && !reservedName.MatchString(name) {
		return name
	}
	hash := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%.*s_%x", longest, strings.ReplaceAll(name, ".", "_"), hash[:4])
}

// reservedName matches what Windows keeps for devices, and the empty name.
var reservedName = regexp.MustCompile(`^(|con|prn|aux|nul|com\d|lpt\d)(\.|$)`)

type painter struct {
	Resource
	palette  Palette
	channels []scene.Channel
	words    int
}

func (p painter) texel(content scene.Words, index int) []uint32 {
	return content[index*p.words:][:p.words]
}

func (p painter) color(content scene.Words, index int) rgb {
	return p.palette.color(p.channels, p.texel(content, index))
}

var markColors = map[Mark]rgb{Wrong: {255, 40, 90}, Allowed: {40, 90, 160}, Unjudged: {240, 170, 40}, NotCompared: {150, 150, 150}}

// difference marks the texels that differ on a dim copy of the reference.
func (p painter) difference(index int) color.RGBA {
	differs := p.Driver != nil && !slices.Equal(p.texel(p.Reference, index), p.texel(p.Driver, index))
	if mark := p.Mark(index, differs); mark != Same {
		return markColors[mark].opaque()
	}
	c := p.color(p.Reference, index)
	grey := 24 + (c[0]+c[1]+c[2])/12
	return rgb{grey, grey, grey}.opaque()
}

// sheet lays the planes of an image out in rows, with a transparent gap between
// them, and enlarges small ones by a whole factor so that they can be seen.
func sheet(level scene.Level, colorOf func(texel int) color.RGBA) *image.RGBA {
	const smallestSide, gap, perRow = 128, 4, 4
	scale := max(smallestSide/max(level.Width, level.Height), 1)
	width, height := level.Width*scale, level.Height*scale
	columns, rows := min(level.Planes, perRow), (level.Planes+perRow-1)/perRow
	picture := image.NewRGBA(image.Rect(0, 0, columns*(width+gap)-gap, rows*(height+gap)-gap))
	for plane := range level.Planes {
		left, top := plane%perRow*(width+gap), plane/perRow*(height+gap)
		for y := range height {
			for x := range width {
				picture.SetRGBA(left+x, top+height-1-y, colorOf(level.Index(x/scale, y/scale, plane)))
			}
		}
	}
	return picture
}
