package raster

import (
	"cmp"
	"hash/crc32"
	"image"
	"math"

	"github.com/glcheck/glcheck/reference/internal/arith"
	"github.com/glcheck/glcheck/reference/internal/assemble"
	"github.com/glcheck/glcheck/reference/internal/zone"
	"github.com/glcheck/glcheck/scene"
)

// This file is the only one that reads a draw's state for clipping and rasterization.

// A Shape is a kind of primitive. Its value is the number of vertices.
type Shape int

// The shapes.
const (
	Points Shape = 1 + iota
	Lines
	Triangles
)

func (s Shape) String() string {
	return [...]string{Points: "point", Lines: "line", Triangles: "triangle"}[s]
}

// A Rasterizer holds the state of a draw that decides coverage and depth.
type Rasterizer struct {
	Shape Shape

	// Bounds are the pixels that may be drawn. Those of points and lines reach beyond the Viewport.
	Bounds, Viewport image.Rectangle

	// Discards is set if no primitive is rasterized (14.1).
	Discards bool

	// ClipDistances has a bit for each gl_ClipDistance that is enabled.
	ClipDistances uint8

	// TakesPointSize is set if the size of a point is its gl_PointSize.
	TakesPointSize bool

	Depth DepthState

	// Tilt, if it is 1 or -1, moves the depths of triangles up or down by an error that any driver may have.
	Tilt float64

	cullsFront, cullsBack bool
	clockwise             bool // triangles that are clockwise in the window face front
	ties                  scene.Ties
	centre, halfSize      [2]float32 // the height is negative if the origin is at the top
	band                  [2]float64 // where the sides clip, in multiples of w
	fan                   int        // see [scene.Clipping]
	cornerOrder           uint32     // see [cornerOrderKey]

	pointSize     float64
	pointSizes    scene.SizeRange
	pointCoordUp  float64 // 1 if the t of gl_PointCoord grows upwards, else -1
	lineWidth     Range
	byColumn      bool // the inputs of a line are constant in each column, and not across it
	step          fixed
	stepsPerPixel float64

	points          []point // where each sample is tested, within its pixel
	lowest, highest point   // of those
	arithmetic      arith.Pusher
	borderlines     arith.Pusher
}

// New returns the rasterizer of a draw that tests coverage at some points of each pixel.
// Depth is the type of the values in its depth buffer, or zero if it has none.
func New(draw *scene.Draw, points []scene.Point, depth scene.Number, profile *scene.Profile) *Rasterizer {
	state := &draw.State
	r := &Rasterizer{
		Shape: Shape(assemble.Corners(draw.Topology)), Discards: state.RasterizerDiscard, ClipDistances: state.ClipDistances,
		cullsFront:  state.Cull == scene.Front || state.Cull == scene.FrontAndBack,
		cullsBack:   state.Cull == scene.Back || state.Cull == scene.FrontAndBack,
		clockwise:   state.Clockwise != state.UpperLeftOrigin,
		cornerOrder: cornerOrderKey(draw),
		ties:        profile.Ties,
		step:        pixel >> min(profile.SubpixelBits, fractionBits),
		arithmetic:  arith.Pusher{Push: profile.Arithmetic, Seed: profile.Seed},
		borderlines: arith.Pusher{Push: profile.Doubts, Seed: profile.Seed},
	}
	r.stepsPerPixel = float64(pixel / r.step)
	r.setSamples(points)
	r.setViewport(draw, profile.Clipping)
	r.setSizes(state, profile)
	r.setDepth(state, depth)
	return r
}

func (r *Rasterizer) setSamples(points []scene.Point) {
	r.lowest, r.highest = point{math.MaxInt32, math.MaxInt32}, point{math.MinInt32, math.MinInt32}
	for _, p := range points {
		q := point{toFixed(float64(p.X)), toFixed(float64(p.Y))}
		r.points = append(r.points, q)
		r.lowest, r.highest = point{min(r.lowest.x, q.x), min(r.lowest.y, q.y)}, point{max(r.highest.x, q.x), max(r.highest.y, q.y)}
	}
}

func (r *Rasterizer) isMultisampled() bool { return len(r.points) > 1 }

func (r *Rasterizer) setViewport(draw *scene.Draw, clipping scene.Clipping) {
	viewport := *cmp.Or(draw.State.Viewport, &scene.Rect{Width: draw.Width, Height: draw.Height})
	r.Bounds, r.Viewport = Scissored(&draw.State, draw.Width, draw.Height), zone.Rectangle(viewport)
	if r.Shape == Triangles {
		r.Bounds = r.Bounds.Intersect(r.Viewport)
	}
	r.halfSize = [2]float32{float32(viewport.Width) / 2, float32(viewport.Height) / 2}
	r.centre = [2]float32{float32(viewport.X) + r.halfSize[0], float32(viewport.Y) + r.halfSize[1]}
	if draw.State.UpperLeftOrigin {
		r.halfSize[1] = -r.halfSize[1]
	}
	r.band, r.fan = [2]float64{1, 1}, clipping.Fan
	if !clipping.AtViewport || r.Shape != Triangles {
		r.band = [2]float64{guardBand / float64(max(viewport.Width, 1)), guardBand / float64(max(viewport.Height, 1))}
	}
}

// Scissored returns the pixels of a framebuffer that pass the scissor test.
func Scissored(state *scene.State, width, height int) image.Rectangle {
	bounds := image.Rect(0, 0, width, height)
	if state.Scissor != nil {
		return bounds.Intersect(zone.Rectangle(*state.Scissor))
	}
	return bounds
}

func (r *Rasterizer) setSizes(state *scene.State, profile *scene.Profile) {
	r.TakesPointSize = state.ProgramPointSize && r.Shape == Points
	r.pointSize, r.pointSizes, r.pointCoordUp = cmp.Or(state.PointSize, 1), profile.PointSizes, -1
	if state.PointCoordLowerLeft {
		r.pointCoordUp = 1
	}
	width := cmp.Or(state.LineWidth, 1)
	if r.isMultisampled() {
		r.lineWidth = supported(profile.SmoothLineWidths, Range{width, width, width})
		return
	}
	// The width is rounded to the nearest integer, with no rule for a half (14.5.2.2).
	widest := math.Round(cmp.Or(profile.LineWidths.Max, largestSize))
	r.lineWidth = Range{math.Round(width), math.Ceil(width - 0.5), math.Round(width)}.Clamp(1, widest)
	r.byColumn = r.lineWidth.Value > 1 != (profile.Readings&scene.OtherLineInputs != 0)
}

// These stand in for a driver's limits on points and lines. They are beyond any of them.
const smallestSize, largestSize = 0x1p-8, 1 << 13

// supported returns the sizes that a driver may use in place of those that are asked for (14.4.1).
func supported(sizes scene.SizeRange, asked Range) Range {
	least, most := cmp.Or(sizes.Min, 1), cmp.Or(sizes.Max, largestSize)
	size := asked.Clamp(least, most)
	if sizes.Min == 0 { // the driver may have smaller ones
		size.Low = min(size.Low, max(asked.Low, smallestSize))
	}
	if sizes.Step > 0 {
		const inexactStep = 1e-3 // a step such as 0.1 is no float
		size.Low = min(size.Low, max(least+float64(math.Floor((size.Low-least)/sizes.Step+inexactStep)*sizes.Step), smallestSize))
		size.High = max(size.High, least+float64(math.Ceil((size.High-least)/sizes.Step-inexactStep)*sizes.Step))
	}
	return size
}

// A DepthState maps the z of clip space to window depths (13.8.1), and offsets them (14.6.5).
type DepthState struct {
	Near, Far float64 // of the depth range

	// ZeroToOne is set if the near plane is at z = 0, and not at z = -w.
	ZeroToOne bool

	// Clamps is set if the near and the far plane clip nothing.
	Clamps bool

	// Offset is zero unless the draw is of triangles.
	Offset scene.PolygonOffset

	nearPlane   float64 // z ≥ -nearPlane·w
	scale, bias float64 // from z/w to the window
	number      scene.Number
}

func (r *Rasterizer) setDepth(state *scene.State, number scene.Number) {
	d := &r.Depth
	*d = DepthState{Far: 1, ZeroToOne: state.ZeroToOneDepth, Clamps: state.DepthClamp, number: number}
	if given := state.DepthRange; given != nil {
		held := func(depth float64) float64 { return float64(float32(min(max(depth, 0), 1))) }
		d.Near, d.Far = held(given.Near), held(given.Far)
	}
	d.nearPlane, d.scale, d.bias = 1, (d.Far-d.Near)/2, (d.Near+d.Far)/2
	if d.ZeroToOne {
		d.nearPlane, d.scale, d.bias = 0, d.Far-d.Near, d.Near
	}
	d.Offset = PolygonOffset(state, r.Shape)
}

// PolygonOffset returns the offset that applies to a shape.
func PolygonOffset(state *scene.State, shape Shape) scene.PolygonOffset {
	if state.PolygonOffset == nil || shape != Triangles {
		return scene.PolygonOffset{}
	}
	return *state.PolygonOffset
}

// Limits returns what depths are clamped to before they are tested (17.3.4).
func (d *DepthState) Limits() (low, high float64) {
	if d.Clamps {
		return min(d.Near, d.Far), max(d.Near, d.Far)
	}
	return 0, 1
}

// HasOffset reports whether polygon offset can change a depth.
func (d *DepthState) HasOffset() bool { return d.Offset.Factor != 0 || d.Offset.Units != 0 }

// Key is equal for two draws whose state, but for polygon offset, gives one z/w the same depth.
func (d *DepthState) Key() uint64 {
	return arith.Hash(0, arith.Word(float32(d.Near)), arith.Word(float32(d.Far)), arith.Bool(d.ZeroToOne), arith.Bool(d.Clamps))
}

// ViewportKey is equal for two draws that take a position to the same place in the window.
func (r *Rasterizer) ViewportKey() uint64 {
	return arith.Hash(0, arith.Word(r.centre[0]), arith.Word(r.centre[1]), arith.Word(r.halfSize[0]), arith.Word(r.halfSize[1]))
}

// PlacingKey is equal for two primitives with the same vertices if a driver also clips them and sets them up alike.
func (r *Rasterizer) PlacingKey(vertices *[3]Vertex) uint64 {
	key := uint64(r.cornerOrder)
	if r.Shape == Lines {
		key = arith.Hash(key, arith.Word(float32(r.lineWidth.Value)))
	}
	for i := range vertices[0].Distances {
		if a, b, c := vertices[0].Distances[i], vertices[1].Distances[i], vertices[2].Distances[i]; min(a.Low, b.Low, c.Low) < 0 {
			key = arith.Hash(key, arith.Word(float32(a.Value)), arith.Word(float32(b.Value)), arith.Word(float32(c.Value)))
		}
	}
	return key
}

// cornerOrderKey is equal for two draws if a driver takes the corners of their primitives in the same order.
// In another order it may round their depths otherwise: A.3 promises nothing across these states.
func cornerOrderKey(draw *scene.Draw) uint32 {
	topology := crc32.ChecksumIEEE([]byte(cmp.Or(draw.Topology, scene.Triangles)))
	return uint32(arith.Hash(0, topology, arith.Bool(draw.State.FirstProvokes), arith.Bool(draw.State.Clockwise)))
}
