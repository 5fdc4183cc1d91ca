package htmlreport

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

// These tests do in the browser what a user comes to the page for. TestPage runs them.

type box struct{ X, Y, Width, Height, Right float64 }

func (b tab) box(selector string) box {
	b.Helper()
	return evaluate[box](b, "document.querySelector(%q).getBoundingClientRect().toJSON()", selector)
}

// withImage is a failure in one texel of an image.
func withImage(id string, m *scene.Image, cell int, wrong uint32) *judge.Result {
	r := failure(id)
	r.Scene.Images, r.Scene.Buffers = map[string]*scene.Image{"m": m}, nil
	r.Reference.Resources, r.Driver.Resources = map[string]scene.Words{"m": m.Initial()}, map[string]scene.Words{"m": m.Initial()}
	r.Driver.Resources["m"][cell], r.Differences = wrong, []compare.Difference{{Resource: "m", Cells: []int{cell}}}
	return r
}

func showAlone(browser context.Context, t *testing.T, r *judge.Result) tab {
	t.Helper()
	folder, _ := writeRun(t, nil, r)
	b := open(browser, t, folder)
	b.show(r.ID)
	return b
}

func testCauses(browser context.Context, t *testing.T) {
	var judged []*judge.Result
	for i, family := range []string{"scissor", "depth", "scissor", "scissor", "depth"} {
		r := failure(fmt.Sprintf("mask/%s/n=%d", family, i))
		r.Reason = fmt.Sprintf("`color` differs from the reference in %d of 64 samples", i+1)
		judged = append(judged, r)
	}
	folder, run := writeRun(t, nil, judged...)
	b := open(browser, t, folder)
	b.wantText("#detail", "2 distinct causes", "3\tfail\tmask/scissor: color differs from the reference\n2\tfail\tmask/depth")
	b.do(chromedp.Click(".causes a", chromedp.ByQuery), chromedp.WaitVisible(".image", chromedp.ByQuery))
	b.wantText("#matches", "3 cases of one cause")

	for i := range 4 {
		run.Cases[i].Standing = results.Standing{Known: true, Reason: "Half a pixel off"}
	}
	if err := Write(folder, run, Options{}); err != nil {
		t.Fatal(err)
	}
	b = open(browser, t, folder)
	b.wantText(".causes", "1\tfail\tmask/depth", "4\tknown\tHalf a pixel off")
	b.do(chromedp.SendKeys("#search", "half pixel", chromedp.ByQuery))
	b.wantText("#matches", "4 cases")
}

func tests(id string, rules ...scene.RuleID) *judge.Result {
	return &judge.Result{ID: id, Verdict: judge.Pass, Scene: &scene.Scene{Rules: rules}}
}

func testSearch(browser context.Context, t *testing.T) {
	folder, _ := writeRun(t, nil, tests("a", "SM-1"), tests("b", "SM-2", "SM-12"), tests("c", "SM-12"))
	b := open(browser, t, folder)
	b.do(chromedp.SendKeys("#search", "sm-1", chromedp.ByQuery))
	b.wantText("#matches", "1 case")
	b.do(chromedp.SendKeys("#search", "2", chromedp.ByQuery))
	b.wantText("#matches", "2 cases")
}

func testAddress(browser context.Context, t *testing.T) {
	folder, _ := writeRun(t, nil, tests("a?b", "SM-1"), tests("b", "SM-2"), failure("c"))
	b := open(browser, t, folder)
	b.do(chromedp.SendKeys("#search", "SM-1", chromedp.ByQuery), chromedp.Click("#verdicts .pass", chromedp.ByQuery), chromedp.Click("#rows a", chromedp.ByQuery))
	b.do(chromedp.WaitVisible(".command", chromedp.ByQuery), chromedp.Reload(), chromedp.WaitVisible(".command", chromedp.ByQuery))
	b.wantText("h2", "a?b")
	b.wantText("#matches", "1 case")
	b.wantText(`#verdicts [aria-pressed="true"]`, "2 pass")
	evaluate[string](b, `location.hash = "gone%%"`)
	b.do(chromedp.WaitVisible(".unknown", chromedp.ByQuery))
	b.wantText(".unknown", "This run has no case gone%")
}

func testMarks(browser context.Context, t *testing.T) {
	compared := withImage("compared", scene.NewImage(scene.R32UI, 4, 1), 0, 7)
	copy(compared.Driver.Resources["m"], []uint32{7, 7, 7, 7})
	compared.Unjudged = []compare.Difference{{Resource: "m", Cells: []int{1}}}
	compared.Scene.Checks = []scene.Check{{Resource: "m", OneOf: [][]float64{{0}, {7}}, Alternatives: true, Region: &scene.Rect{X: 3, Width: 1, Height: 1}}}
	b := showAlone(browser, t, compared)
	for _, want := range []string{"wrong", "unjudged", "as the rules allow", "not compared"} {
		b.wantText(".difference figcaption", strings.Replace(want, "as the rules allow", "allowed", 1))
		b.wantText(".difference .values", want)
		b.do(chromedp.SendKeys(".frame", kb.ArrowRight, chromedp.ByQuery))
	}

	rejected := withImage("rejected", scene.NewImage(scene.R32UI, 4, 1), 2, 7)
	rejected.Compared, rejected.Differences = false, nil
	showAlone(browser, t, rejected).wantText(".difference .values", "pixel (2, 0)", "was not compared")
}

func testKeyboard(browser context.Context, t *testing.T) {
	var judged []*judge.Result
	for i := range 200 {
		judged = append(judged, tests(fmt.Sprint("fine/n=", i)))
	}
	folder, _ := writeRun(t, nil, append(judged, failure("broken"))...)
	b := open(browser, t, folder)
	tabTo := func(selector string) {
		t.Helper()
		for range 12 {
			if evaluate[bool](b, "document.activeElement.matches(%q)", selector) {
				return
			}
			b.do(chromedp.KeyEvent(kb.Tab))
		}
		t.Fatalf("Tab does not reach %s", selector)
	}
	tabTo("#list")
	b.do(chromedp.KeyEvent(kb.ArrowDown), chromedp.WaitVisible(".image", chromedp.ByQuery))
	tabTo(".frame")
	b.do(chromedp.KeyEvent(kb.ArrowRight + kb.ArrowDown + "+"))
	b.wantText(".reference .values", "pixel (2, 2)")
	if canvas, frame := b.box("canvas"), b.box(".frame"); canvas.Width < 1.9*frame.Width {
		t.Error("+ does not zoom")
	}
	tabTo(".records")
	tabTo(".source")
}

func testNarrow(browser context.Context, t *testing.T) {
	r := failure("race")
	r.Findings[0].Notes = []string{strings.Repeat("a long note ", 20) + "was stored at mask.frag:2"}
	b := showAlone(browser, t, r)
	b.wantText(".source .other", "void main() {")
	b.do(chromedp.EmulateViewport(400, 800))
	for _, selector := range []string{".finding pre", ".source .words", ".values", ".command pre"} {
		if evaluate[bool](b, "[...document.querySelectorAll(%q)].some((n) => n.scrollWidth > n.clientWidth || n.getBoundingClientRect().right > 400)", selector) {
			t.Errorf("%s is cut off", selector)
		}
	}
}

func testStep(browser context.Context, t *testing.T) {
	file := filepath.Join(t.TempDir(), "s.yaml")
	if err := os.WriteFile(file, []byte("steps:\r\n  - draw:\r\n      program: main\r\n  - barrier: all\r\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	r := failure("step")
	r.Findings[0].Position = scene.Position{File: file, Line: 2, Column: 5}
	r.Scene.Steps = []scene.Step{{Position: r.Findings[0].Position, Draw: &scene.Draw{Call: scene.Call{Program: "main"}}}}
	b := showAlone(browser, t, r)
	b.wantText(".source .wrong", "- draw:")
	b.wantText(".source", "program: main", "gl_SampleMask")
	if evaluate[bool](b, `document.body.innerText.includes("barrier: all")`) {
		t.Error("the next step is shown too")
	}
}

func testRows(browser context.Context, t *testing.T) {
	const long = "some/deep/folder/of/a/large/project/with/many/scenes/family.yaml/mode=pixel-ordered,format=rgba16f,layers=sixty-four,samples="
	folder, _ := writeRun(t, nil, tests(long+"4"), tests(long+"8"))
	b := open(browser, t, folder)
	b.wantText("#rows a:last-child", "family.yaml\nsamples=8, mode=")
	if family, list := b.box("#rows bdi"), b.box("#list"); family.Right > list.Right {
		t.Error("the end of the family's name is cut off")
	}
}

func testDrag(browser context.Context, t *testing.T) {
	b := showAlone(browser, t, withImage("drag", scene.NewImage(scene.RGBA8, 64, 64), 0, 1))
	frame := b.box(".frame")
	x, y := frame.X+frame.Width/2, frame.Y+frame.Height/2
	b.hover(".frame", 0.5, 0.5)
	b.do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	before := b.box("canvas")
	held := func(p *input.DispatchMouseEventParams) *input.DispatchMouseEventParams {
		return p.WithButton(input.Left).WithButtons(1)
	}
	b.do(chromedp.MouseEvent(input.MousePressed, x, y, held, chromedp.ClickCount(1)))
	for _, by := range []float64{10, 20, 40} {
		b.do(chromedp.MouseEvent(input.MouseMoved, x+by, y, held))
	}
	b.do(chromedp.MouseEvent(input.MouseReleased, x+40, y, chromedp.ButtonLeft))
	if moved := b.box("canvas").X - before.X; before.Width < 1.9*frame.Width || math.Abs(moved-40) > 1 {
		t.Errorf("the picture is %v wide in a frame of %v, and a drag of 40 moves it by %v", before.Width, frame.Width, moved)
	}
}

func testPortrait(browser context.Context, t *testing.T) {
	b := showAlone(browser, t, withImage("portrait", scene.NewImage(scene.RGBA8, 16, 48), 0, 1))
	if frame := b.box(".frame"); math.Abs(frame.Height/frame.Width-3) > 0.05 {
		t.Errorf("16 by 48 is shown as %v by %v", frame.Width, frame.Height)
	}
}

func testStencil(browser context.Context, t *testing.T) {
	b := showAlone(browser, t, withImage("stencil", scene.NewImage(scene.Depth24Stencil8, 4, 4), 5, 3))
	if shown := evaluate[string](b, `document.querySelector(".channel").selectedOptions[0].text`); shown != "stencil" {
		t.Errorf("it opens on %s", shown)
	}
}

func testLevel(browser context.Context, t *testing.T) {
	m := scene.NewImage(scene.R32UI, 8, 8)
	m.Levels = 3
	b := showAlone(browser, t, withImage("level", m, m.Level(1).Index(3, 2, 0), 9))
	b.wantText("summary", "level 1, 4\u00d74")
	b.wantText(".driver .values", "pixel (3, 2)\n9")
}

// Most cases of a long run are tiny, so one with a real picture can have far more than an even share.
func TestALargePictureGetsTheUnusedBudget(t *testing.T) {
	m := scene.NewImage(scene.RGBA8, 256, 128)
	r := withImage("city", m, 0, 0)
	for i := range r.Reference.Resources["m"] {
		r.Reference.Resources["m"][i] = uint32(i) * 2654435761
	}
	r.Verdict, r.Differences, r.Driver.Resources["m"] = judge.Pass, nil, slices.Clone(r.Reference.Resources["m"])
	if size := len(evidenceOf(r, NewCollector(t.TempDir(), 3000).limit(false))); size < 4*m.Texels()*3/4 {
		t.Errorf("%d bytes cannot hold the whole picture", size)
	}
}
