package htmlreport

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"slices"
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

	words scene.Words
}

// A span is the start and the length of a part of the words.
type span [2]int

// sides holds the part of a resource that is shown.
type sides struct {
	Name       string `json:"name"`
	Reference  *span  `json:"reference"`
	Driver     *span  `json:"driver"`
	Wrong      *span  `json:"wrong"`      // a bit for each cell that is shown
	WrongCells int    `json:"wrongCells"` // in the whole resource
}

type imageView struct {
	sides
	Format   scene.Format    `json:"format"`
	Channels []scene.Channel `json:"channels"`
	Palette  picture.Palette `json:"palette"`
	Size     [3]int          `json:"size"`  // of level 0: width, height, planes
	Plane    string          `json:"plane"` // what a plane is: sample or layer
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

type shaderView struct {
	Program string      `json:"program"`
	Stage   scene.Stage `json:"stage"`
	Parts   []part      `json:"parts"`
}

// A part is a run of lines that follow each other in one file.
type part struct {
	File   string   `json:"file"`
	Line   int      `json:"line"`
	Column int      `json:"column"`
	Lines  []string `json:"lines"`
}

// evidenceOf returns as much of a result as fits in a number of bytes, or nil.
func evidenceOf(r *judge.Result, limit int) []byte {
	const (
		likelyRatio = 16 // of compression: trying more would mostly waste time
		fewestWords = 256
	)
	shaders := shaderViews(r.Scene)
	for words := limit * likelyRatio / 4; ; words /= 4 {
		e := &evidence{About: r.Scene.About, Rules: r.Scene.Rules, Shaders: shaders}
		e.addResources(r, max(words, fewestWords))
		if packed := e.pack(); len(packed) <= limit {
			return packed
		}
		if words = min(words, len(e.words)); words <= fewestWords {
			if shaders == nil {
				return nil
			}
			shaders, words = nil, 16*fewestWords
		}
	}
}

// addResources shows about a number of words. Resources that went wrong get most of them.
func (e *evidence) addResources(r *judge.Result, words int) {
	names := append(r.Scene.ImageNames(), r.Scene.BufferNames()...)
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
		switch share := words * weights[i] / total; {
		case resources[i].Reference == nil && resources[i].Driver == nil:
		case r.Scene.Images[name] != nil:
			e.addImage(name, r.Scene.Images[name], resources[i], share)
		default:
			e.addBuffer(name, r.Scene, resources[i], share)
		}
	}
}

func (e *evidence) addImage(name string, m *scene.Image, r picture.Resource, words int) {
	level, size := m.Level(0), m.Format.TexelWords()
	w := windowOf(level, r.Wrong, words/size)
	var cells []int
	for plane := range w.Planes {
		for y := range w.Height {
			for x := range w.Width {
				cells = append(cells, level.Index(w.X+x*w.Step, w.Y+y*w.Step, w.FirstPlane+plane))
			}
		}
	}
	view := imageView{
		Format: m.Format, Channels: m.Format.Channels(), Size: [3]int{level.Width, level.Height, level.Planes}, Plane: "sample", Window: w,
		sides: e.addSides(name, r, cells, func(content scene.Words, cell int) { e.words = append(e.words, content[cell*size:][:size]...) }),
	}
	if m.Shape != scene.Flat {
		view.Plane = "layer"
	}
	view.Palette = picture.PaletteOf(m, e.content(view.Reference), e.content(view.Driver))
	e.Images = append(e.Images, view)
}

// windowOf fits an image into a number of texels. Thinning it out could hide a
// wrong pixel, so an image that has one is cropped around the first instead.
func windowOf(level scene.Level, wrong []int, texels int) window {
	w := window{Width: level.Width, Height: level.Height, Step: 1, Planes: min(level.Planes, scene.MaxSampleCount)}
	crop := len(wrong) > 0 && wrong[0] < level.Texels()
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
		w.X = around(wrong[0]%level.Width, w.Width, level.Width)
		w.Y = around(wrong[0]/level.Width%level.Height, w.Height, level.Height)
		w.FirstPlane = around(wrong[0]/level.Width/level.Height, w.Planes, level.Planes)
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
	if s.Driver = s.Reference; !slices.Equal(r.Driver, r.Reference) {
		s.Driver = side(r.Driver)
	}
	if len(r.Wrong) > 0 {
		bits := make(scene.Words, (len(cells)+31)/32)
		for i, cell := range cells {
			if _, wrong := slices.BinarySearch(r.Wrong, cell); wrong {
				bits[i/32] |= 1 << (i % 32)
			}
		}
		s.Wrong, e.words = &span{len(e.words), len(bits)}, append(e.words, bits...)
	}
	return s
}

func (e *evidence) content(s *span) scene.Words {
	if s == nil {
		return nil
	}
	return e.words[s[0]:][:s[1]]
}

func shaderViews(s *scene.Scene) (views []shaderView) {
	for _, name := range s.ProgramNames() {
		for _, shader := range s.Programs[name].Sources() {
			view := shaderView{Program: name, Stage: shader.Stage}
			var next scene.Position
			for _, line := range shader.Lines {
				if view.Parts == nil || line.Origin != next {
					next = line.Origin
					view.Parts = append(view.Parts, part{File: next.File, Line: next.Line, Column: next.Column})
				}
				last := &view.Parts[len(view.Parts)-1]
				last.Lines = append(last.Lines, line.Text)
				next.Line++
			}
			views = append(views, view)
		}
	}
	return views
}

// A compressor takes longer to set up than a small case takes to compress.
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
		_, _ = w.Write(piece) // a bytes.Buffer takes everything
	}
	_ = w.Close()
	return packed.Bytes()
}
