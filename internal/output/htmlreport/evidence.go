package htmlreport

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/picture"
	"github.com/glcheck/glcheck/scene"
)

// evidence is what the page shows of a case beyond its verdict. It is stored as
// gzip of: the length of this structure's JSON, that JSON, and the words that
// its spans refer to.
type evidence struct {
	About   string         `json:"about"`
	Rules   []scene.RuleID `json:"rules"`
	Images  []imageView    `json:"images"`
	Buffers []bufferView   `json:"buffers"`
	Shaders []shaderView   `json:"shaders"`
	Steps   []part         `json:"steps"` // those that have a finding
	Why     string         `json:"why"`   // how the first wrong element came about on the reference

	words scene.Words
}

// A span is the start and the length of a part of the words.
type span [2]int

// sides holds the part of a resource that is shown.
type sides struct {
	Name       string `json:"name"`
	Reference  *span  `json:"reference"`
	Driver     *span  `json:"driver"`
	Marks      *span  `json:"marks"`      // a [picture.Mark] in four bits for each cell that is shown
	WrongCells int    `json:"wrongCells"` // in the whole resource
}

type imageView struct {
	sides
	Format   scene.Format    `json:"format"`
	Channels []scene.Channel `json:"channels"`
	Palette  picture.Palette `json:"palette"`
	Level    int             `json:"level"`   // the mip level that is shown
	Size     [3]int          `json:"size"`    // of that level: width, height, planes
	Samples  int             `json:"samples"` // planes in a layer
	Window   window          `json:"window"`
}

// A window selects Width by Height pixels from (X, Y) on, Step apart, of Planes
// planes from FirstPlane on.
type window struct{ X, Y, Width, Height, Step, FirstPlane, Planes int }

type bufferView struct {
	sides
	Record  []scene.Number `json:"record"`
	Length  int            `json:"length"`
	Columns int            `json:"columns"`
	Rows    []int          `json:"rows"` // those that are shown, each element in a word
}

// evidenceOf returns a result's evidence, packed into at most limit bytes. It shows less and less of the
// resources until that fits, and then drops the shaders too. If nothing fits, it returns nil.
func evidenceOf(r *judge.Result, limit int) []byte {
	const (
		likelyRatio = 16 // the best compression that is worth hoping for
		fewestWords = 256
	)
	marked, account := stepsWithFindings(r), accountOf(r)
	shaders, steps := shaderViews(r.Scene, marked), stepSources(r.Scene, marked)
	for words := limit * likelyRatio / 4; ; words /= 4 {
		e := &evidence{About: r.Scene.About, Rules: r.Scene.Rules, Shaders: shaders, Steps: steps, Why: account}
		e.addResources(r, max(words, fewestWords))
		packed := e.pack()
		if len(packed) <= limit {
			return packed
		}
		words = min(words, len(e.words))
		if words <= fewestWords {
			if shaders == nil {
				return nil
			}
			shaders, account, words = nil, "", 16*fewestWords
		}
	}
}

// byNumber is alphabetical order, except that frame-2 comes before frame-10.
func byNumber(a, b string) int {
	const digits = "0123456789"
	return cmp.Or(cmp.Compare(strings.TrimRight(a, digits), strings.TrimRight(b, digits)), cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

// addResources adds the scene's resources, cut down to about a number of words in all. Images get a larger
// share than buffers, and so do resources that went wrong.
func (e *evidence) addResources(r *judge.Result, words int) {
	names := picture.Shown(r.Scene, append(r.Scene.ImageNames(), r.Scene.BufferNames()...))
	slices.SortFunc(names, byNumber)
	resources, weights, total := make([]picture.Resource, len(names)), make([]int, len(names)), 0
	for i, name := range names {
		resources[i], weights[i] = picture.ResourceOf(r, name), 1
		if r.Scene.Images[name] != nil {
			weights[i] *= 8
		}
		if len(resources[i].Wrong) > 0 {
			weights[i] *= 8
		}
		total += weights[i]
	}
	for i, name := range names {
		share := words * weights[i] / total
		switch {
		case resources[i].Reference == nil && resources[i].Driver == nil:
		case r.Scene.Images[name] != nil:
			e.addImage(name, r.Scene.Images[name], resources[i], share)
		default:
			e.addBuffer(name, r.Scene, resources[i], share)
		}
	}
}

func (e *evidence) addImage(name string, m *scene.Image, r picture.Resource, words int) {
	shown, focus := 0, -1
	if len(r.Wrong) > 0 {
		for r.Wrong[0] >= m.Level(shown+1).First {
			shown++
		}
		focus = r.Wrong[0] - m.Level(shown).First
	}
	level, size := m.Level(shown), m.Format.TexelWords()
	w := windowOf(level, focus, words/size)
	var cells []int
	for plane := range w.Planes {
		for y := range w.Height {
			for x := range w.Width {
				cells = append(cells, level.Index(w.X+x*w.Step, w.Y+y*w.Step, w.FirstPlane+plane))
			}
		}
	}
	view := imageView{
		Format: m.Format, Channels: m.Format.Channels(), Size: [3]int{level.Width, level.Height, level.Planes}, Level: shown, Samples: m.Samples, Window: w,
		sides: e.addSides(name, r, cells, func(content scene.Words, cell int) { e.words = append(e.words, content[cell*size:][:size]...) }),
	}
	view.Palette = picture.PaletteOf(m, e.content(view.Reference), e.content(view.Driver))
	e.Images = append(e.Images, view)
}

// windowOf chooses at most a number of texels of a level. Normally it takes every Nth pixel. That could miss a
// wrong one, so if wrong is the index of a texel, and not -1, it crops around that instead.
func windowOf(level scene.Level, wrong, texels int) window {
	w := window{Width: level.Width, Height: level.Height, Step: 1, Planes: min(level.Planes, scene.MaxSampleCount)}
	crop := wrong >= 0
	for w.Width*w.Height*w.Planes > texels && w.Width*w.Height > 1 {
		switch {
		case !crop:
			w.Step++
			w.Width, w.Height = (level.Width+w.Step-1)/w.Step, (level.Height+w.Step-1)/w.Step
		case w.Width > w.Height:
			w.Width /= 2
		default:
			w.Height /= 2
		}
	}
	if crop {
		around := func(centre, shown, all int) int { return min(max(centre-shown/2, 0), all-shown) }
		w.X = around(wrong%level.Width, w.Width, level.Width)
		w.Y = around(wrong/level.Width%level.Height, w.Height, level.Height)
		w.FirstPlane = around(wrong/level.Width/level.Height, w.Planes, level.Planes)
	}
	return w
}

func (e *evidence) addBuffer(name string, s *scene.Scene, r picture.Resource, words int) {
	const plainColumns, mostColumns, mostRows = 8, 32, 4096
	b := s.Buffers[name]
	columns := s.Columns(name)
	if columns == 1 || columns > mostColumns {
		columns = min(plainColumns, b.Length)
	}
	rows := rowsOf((b.Length+columns-1)/columns, columns, r.Wrong, min(max(words/columns, 8), mostRows))
	var cells []int
	for _, row := range rows {
		for cell := row * columns; cell < min((row+1)*columns, b.Length); cell++ {
			cells = append(cells, cell)
		}
	}
	shown := e.addSides(name, r, cells, func(content scene.Words, cell int) { e.words = append(e.words, b.Get(content, cell)) })
	e.Buffers = append(e.Buffers, bufferView{shown, b.Record, b.Length, columns, rows})
}

// rowsOf picks the rows with wrong cells and their neighbours, then the first rows.
func rowsOf(all, columns int, wrong []int, limit int) (rows []int) {
	for _, cell := range wrong {
		for row := max(cell/columns-1, 0); row < min(cell/columns+2, all) && len(rows) < limit; row++ {
			if len(rows) == 0 || row > rows[len(rows)-1] {
				rows = append(rows, row)
			}
		}
	}
	for row := range min(all, limit-len(rows)) {
		rows = append(rows, row)
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}

// addSides stores some cells of both sides of a resource, and their marks. If the sides are equal, they are
// stored once.
func (e *evidence) addSides(name string, r picture.Resource, cells []int, add func(content scene.Words, cell int)) sides {
	side := func(content scene.Words) *span {
		if content == nil {
			return nil
		}
		start := len(e.words)
		for _, cell := range cells {
			add(content, cell)
		}
		return &span{start, len(e.words) - start}
	}
	s := sides{Name: name, Reference: side(r.Reference), WrongCells: len(r.Wrong)}
	s.Driver = s.Reference
	if !slices.Equal(r.Driver, r.Reference) {
		s.Driver = side(r.Driver)
	}
	if len(r.Wrong) == 0 && (s.Driver == s.Reference || s.Driver == nil || s.Reference == nil) {
		return s
	}
	marks, size := make(scene.Words, (len(cells)+7)/8), cmp.Or(s.Reference, s.Driver)[1]/max(len(cells), 1)
	ours, theirs := e.content(s.Reference), e.content(s.Driver)
	for i, cell := range cells {
		differs := ours != nil && theirs != nil && !slices.Equal(ours[i*size:][:size], theirs[i*size:][:size])
		marks[i/8] |= uint32(r.Mark(cell, differs)) << (i % 8 * 4)
	}
	s.Marks, e.words = &span{len(e.words), len(marks)}, append(e.words, marks...)
	return s
}

func (e *evidence) content(s *span) scene.Words {
	if s == nil {
		return nil
	}
	return e.words[s[0]:][:s[1]]
}

// compressors are reused, because one takes longer to set up than a small case takes to compress.
var compressors = sync.Pool{New: func() any {
	w, _ := gzip.NewWriterLevel(nil, 2)
	return w
}}

func (e *evidence) pack() []byte {
	header, _ := json.Marshal(e) // it holds no value that JSON lacks
	var packed bytes.Buffer
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	w.Reset(&packed)
	for _, piece := range [][]byte{binary.LittleEndian.AppendUint32(nil, uint32(len(header))), header, e.words.Bytes()} {
		_, _ = w.Write(piece) // writing to a buffer cannot fail
	}
	_ = w.Close()
	return packed.Bytes()
}
