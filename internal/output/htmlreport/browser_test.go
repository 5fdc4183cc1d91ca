package htmlreport

import (
	"bytes"
	"context"
	"fmt"
	"image/png"
	"math"
	"math/rand/v2"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/glcheck/glcheck/compare"
	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/internal/output/picture"
	"github.com/glcheck/glcheck/internal/output/results"
	"github.com/glcheck/glcheck/scene"
)

// A tab shows a page, and fails the test if its script throws or it asks for anything else.
type tab struct {
	*testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium on PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1400, 900),
		chromedp.DisableGPU, chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.WSURLReadTimeout(2*time.Minute))
	ctx, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, _ = chromedp.NewContext(ctx)
	t.Cleanup(func() {
		_ = chromedp.Cancel(ctx) // stop kills what does not close
		stop()
	})
	if err := chromedp.Run(ctx); err != nil {
		t.Fatal(err)
	}
	return ctx
}

func open(browser context.Context, t *testing.T, folder string) tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(browser)
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	t.Cleanup(func() { cancel(); closeTab() })
	page := (&url.URL{Scheme: "file", Path: filepath.ToSlash(filepath.Join(folder, FileName))}).String()
	chromedp.ListenTarget(ctx, func(event any) {
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			t.Errorf("the page threw %v", event.ExceptionDetails)
		case *network.EventRequestWillBeSent:
			if event.Request.URL != page {
				t.Errorf("the page asked for %s", event.Request.URL)
			}
		}
	})
	b := tab{t, ctx}
	b.do(chromedp.Navigate(page), chromedp.WaitReady(".summary"))
	return b
}

func (b tab) do(actions ...chromedp.Action) {
	b.Helper()
	if err := chromedp.Run(b.ctx, actions...); err != nil {
		b.Fatal(err)
	}
}

func evaluate[T any](b tab, format string, args ...any) (result T) {
	b.Helper()
	b.do(chromedp.Evaluate(fmt.Sprintf(format, args...), &result))
	return result
}

func (b tab) show(id string) {
	b.Helper()
	evaluate[string](b, "location.hash = encodeURIComponent(%q)", id)
	b.do(chromedp.Poll(fmt.Sprintf(`document.querySelector("h2").textContent === %q`, id), nil))
}

func (b tab) wantText(selector string, parts ...string) {
	b.Helper()
	got := evaluate[string](b, `[...document.querySelectorAll(%q)].map((node) => node.innerText).join("\n")`, selector)
	for _, part := range parts {
		if !strings.Contains(got, part) {
			b.Errorf("%s lacks %q:\n%.2000s", selector, part, got)
		}
	}
}

func (b tab) choose(selector string, value int) {
	b.Helper()
	evaluate[bool](b, `{ const s = document.querySelector(%q); s.value = %d; s.dispatchEvent(new Event("change")) }`, selector, value)
}

// hover moves the mouse to a place given as shares of an element, from its top left.
func (b tab) hover(selector string, x, y float64) {
	b.Helper()
	box := evaluate[struct{ X, Y, Width, Height float64 }](b, "document.querySelector(%q).getBoundingClientRect().toJSON()", selector)
	b.do(chromedp.MouseEvent("mouseMoved", box.X+x*box.Width, box.Y+y*box.Height))
	b.do(chromedp.Poll("new Promise((done) => requestAnimationFrame(() => done(true)))", nil))
}

func writeRun(t *testing.T, driver *results.Driver, judged ...*judge.Result) (string, *results.Run) {
	t.Helper()
	folder := t.TempDir()
	run := &results.Run{Version: results.Version, Driver: driver}
	collector := NewCollector(folder, len(judged))
	for _, result := range judged {
		kept := results.CaseOf(result)
		if err := collector.Add(result, &kept); err != nil {
			t.Fatal(err)
		}
		run.Cases = append(run.Cases, kept)
	}
	if err := Write(folder, run, Options{Flags: []string{"--seed", "7"}}); err != nil {
		t.Fatal(err)
	}
	return folder, run
}

// failure is a case in which the driver got sample 2 of pixel (1, 3) wrong, and one element of record 700.
func failure(id string) *judge.Result {
	color := scene.NewImage(scene.RGBA8, 4, 4)
	color.Samples, color.Fill = 4, []float64{0, 1, 0, 1}
	commands := &scene.Buffer{Record: []scene.Number{scene.Uint, scene.Int, scene.Float}, Length: 30_000}
	commands.Data = commands.Filled([]float64{6, -2, 0.1})
	shader := scene.NewShader(scene.Fragment, "#version 450\nvoid main() {\n    gl_SampleMask[0] = 11;\n}\n", scene.Position{File: "mask.frag", Line: 1, Column: 1})
	capture := func() *scene.Capture {
		return &scene.Capture{Resources: map[string]scene.Words{"color": color.Initial(), "commands": commands.Initial()}}
	}
	r := &judge.Result{
		ID: id, Verdict: judge.Fail, Blame: judge.BlameDriver, Runs: 5, Failures: 2, Compared: true, Reference: capture(), Driver: capture(),
		Scene: &scene.Scene{
			Images: map[string]*scene.Image{"color": color}, Buffers: map[string]*scene.Buffer{"commands": commands},
			Programs: map[string]*scene.Program{"main": {Shaders: []scene.Shader{shader}}},
		},
		Findings:    []scene.Finding{{Position: scene.Position{File: "mask.frag", Line: 3, Column: 5}, Rule: "SM-2", Message: "a masked sample was written"}},
		Differences: []compare.Difference{{Resource: "color", Cells: []int{color.Level(0).Index(1, 3, 2)}}, {Resource: "commands", Cells: []int{21_001}}},
	}
	r.Driver.Resources["color"][r.Differences[0].Cells[0]] = 0xFF0000FF
	r.Driver.Resources["commands"][21_001] = 77
	return r
}

func TestPage(t *testing.T) {
	browser := startBrowser(t)
	for name, test := range map[string]func(context.Context, *testing.T){
		"failure": testFailure, "markup": testMarkup, "formats": testFormats, "many cases": testManyCases, "large image": testLargeImage,
		"warnings": testWarnings, "causes": testCauses, "search": testSearch, "address": testAddress, "marks": testMarks, "keyboard": testKeyboard,
		"narrow": testNarrow, "step": testStep, "rows": testRows, "drag": testDrag, "portrait": testPortrait, "stencil": testStencil, "level": testLevel,
		"unfinished": testUnfinished,
	} {
		t.Run(name, func(t *testing.T) { test(browser, t) })
	}
}

func testFailure(browser context.Context, t *testing.T) {
	folder, _ := writeRun(t, nil, &judge.Result{ID: "mask/fine", Verdict: judge.Pass}, failure("mask/it's broken"))
	b := open(browser, t, folder)
	b.wantText("#detail", "1 of 2 cases went wrong")
	b.do(chromedp.Click("#rows a", chromedp.ByQuery), chromedp.WaitVisible(".image", chromedp.ByQuery)) // failures come first
	b.wantText("#detail", "the driver's fault", "2 of 5 runs failed", `glcheck run --seed 7 'mask/it'\''s broken'`)
	b.wantText(".source .wrong", "gl_SampleMask[0] = 11;")
	b.wantText(".records", "7000\t21000\t6\t-2\t0.1\t6\t77\t0.1")

	// It opens on the first wrong sample.
	b.wantText(".driver .values", "pixel (1, 3)\nsample 2: 1, 0, 0, 1")
	b.wantText(".reference .values", "sample 2: 0, 1, 0, 1")
	b.wantText(".difference .values", "sample 2: wrong")
	b.choose(".plane", 1)
	b.wantText(".driver .values", "sample 1: 0, 1, 0, 1")
	b.hover(".driver .frame", 0.9, 0.9)
	b.wantText(".reference .values", "pixel (3, 0)")
	b.do(chromedp.Click(".zoom-in", chromedp.ByQuery))
	b.hover(".driver .frame", 0.1, 0.1)
	b.wantText(".reference .values", "pixel (1, 2)") // the view now starts 1.75 pixels from the top left
}

func testWarnings(browser context.Context, t *testing.T) {
	fragile := failure("fragile")
	fragile.Warnings, fragile.Waived = fragile.Findings, []scene.Finding{{Rule: "MEM-7", Message: "read past the end"}}
	fragile.Verdict, fragile.Blame, fragile.Findings, fragile.Differences = judge.Pass, "", nil, nil
	folder, _ := writeRun(t, nil, &judge.Result{ID: "sound", Verdict: judge.Pass}, fragile)
	b := open(browser, t, folder)
	b.wantText("#detail", "nothing new went wrong", "1 warning in 1 case", "1 waived finding in 1 case")
	b.wantText("#rows a:first-child", "fragile", "1 warning")
	b.show("fragile")
	b.wantText(".finding.warning", "warning SM-2 a masked sample was written")
	b.wantText(".source .fragile", "gl_SampleMask[0] = 11;")
	b.do(chromedp.Click("article > details > summary", chromedp.ByQuery), chromedp.WaitVisible(".waived", chromedp.ByQuery))
	b.wantText(".waived", "read past the end")
	b.do(chromedp.SendKeys("#search", "warning", chromedp.ByQuery))
	b.wantText("#matches", "1 case")
}

func testMarkup(browser context.Context, t *testing.T) {
	const markup = `</script><!--<script><img src=x onerror="document.title='run'">&amp;{{.}}`
	r := failure(markup)
	r.Reason, r.Output, r.Mend, r.Scene.About = "reason"+markup, "output"+markup, "mend"+markup, "about"+markup
	r.Findings[0].Message, r.Findings[0].Notes = "message"+markup, []string{"note" + markup}
	r.Warnings = []scene.Finding{{Message: "warned" + markup}}
	r.Scene.Programs["main"].Shaders[0].Lines[1].Text = "// " + markup
	r.Scene.Programs["name"+markup] = r.Scene.Programs["main"]
	folder, _ := writeRun(t, &results.Driver{Renderer: markup}, r)
	b := open(browser, t, folder)
	b.show(markup)
	b.wantText("#driver", markup)
	b.wantText("#rows", markup)
	for _, prefix := range []string{"reason", "output", "mend", "about", "message", "note", "warned", "// ", "name"} {
		b.wantText("#detail", prefix+markup)
	}
	if evaluate[bool](b, `document.images.length > 0 || document.title === "run"`) {
		t.Error("markup became part of the page")
	}
}

// The script decodes, prints and colours texels by itself, and must agree with Go on every format.
func testFormats(browser context.Context, t *testing.T) {
	const side = 128 // the size at which a picture is not enlarged
	random := rand.New(rand.NewPCG(1, 2))
	var judged []*judge.Result
	for _, format := range scene.Formats() {
		m := scene.NewImage(format, side*format.BlockSide(), 1)
		content := m.Initial()
		for i := range side - 1 {
			for _, channel := range format.Channels() {
				channel.Set(content[i*format.TexelWords():], channel.Code(float64(random.IntN(1500)-200)/1000*math.Ceil(float64(i%2)*99+0.5)))
			}
		}
		judged = append(judged, &judge.Result{
			ID: string(format), Verdict: judge.ReferenceOnly, Scene: &scene.Scene{Images: map[string]*scene.Image{"m": m}},
			Reference: &scene.Capture{Resources: map[string]scene.Words{"m": content}},
		})
	}
	folder, _ := writeRun(t, nil, judged...)
	b := open(browser, t, folder)
	for _, r := range judged {
		b.show(r.ID)
		got := evaluate[[]int](b, `[...document.querySelector("canvas").getContext("2d").getImageData(0, 0, %d, 1).data]`, side)
		want, err := png.Decode(bytes.NewReader(picture.Files(r)[0].Content))
		if err != nil {
			t.Fatal(err)
		}
		printed := evaluate[[]string](b, `{ const frame = document.querySelector(".frame"); [...Array(%d)].map(() => {
			const shown = document.querySelector(".values span:last-child").textContent;
			frame.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
			return shown.replace(/ \(0x.*/, "");
		}) }`, side)
		for x, got := range printed {
			if want := strings.Trim(compare.ResourceOf(r.Scene, "m").Text(r.Reference.Resources["m"], x), "[]"); got != want {
				t.Errorf("%s, texel %d: the page prints %s, and a finding %s", r.ID, x, got, want)
				break
			}
		}
		for x := range side {
			red, green, blue, _ := want.At(x, 0).RGBA()
			if !slices.EqualFunc(got[4*x:][:3], []uint32{red, green, blue}, func(a int, b uint32) bool { return max(a-int(b>>8), int(b>>8)-a) <= 1 }) {
				t.Errorf("%s, texel %d: the page has %v, the PNG %v", r.ID, x, got[4*x:][:3], want.At(x, 0))
				break
			}
		}
	}
}

func testManyCases(browser context.Context, t *testing.T) {
	var judged []*judge.Result
	for i := range 10_000 {
		judged = append(judged, &judge.Result{ID: fmt.Sprintf("group%d/case/n=%d", i%5, i), Verdict: judge.Pass})
	}
	judged[9_998] = failure("group3/last")
	folder, _ := writeRun(t, nil, judged...)
	b := open(browser, t, folder)
	if nodes := evaluate[int](b, `document.querySelectorAll("*").length`); nodes > 500 {
		t.Errorf("the page has %d elements; the list should build only the rows in view", nodes)
	}
	b.wantText(".summary", "group3\t1,999\t1\t2,000")
	b.do(chromedp.SendKeys("#search", "GROUP2 n=99", chromedp.ByQuery))
	b.wantText("#matches", "22 cases") // 992, 997, and 20 of 9900 to 9999
	evaluate[string](b, `document.querySelector("#search").value = ""; String(document.querySelector("#search").dispatchEvent(new Event("input")))`)
	b.do(chromedp.Click("#verdicts .fail", chromedp.ByQuery))
	b.wantText("#matches", "1 case")
	b.wantText("#rows", "group3/last")
}

func testLargeImage(browser context.Context, t *testing.T) {
	m := scene.NewImage(scene.R32UI, 1024, 1024)
	random := rand.New(rand.NewPCG(3, 4))
	noise := m.Initial()
	for i := range noise {
		noise[i] = random.Uint32()
	}
	wrong, cell := slices.Clone(noise), m.Level(0).Index(1001, 777, 0)
	wrong[cell] = 5
	folder, _ := writeRun(t, nil, &judge.Result{
		ID: "large", Verdict: judge.Fail, Scene: &scene.Scene{Images: map[string]*scene.Image{"m": m}},
		Reference: &scene.Capture{Resources: map[string]scene.Words{"m": noise}}, Driver: &scene.Capture{Resources: map[string]scene.Words{"m": wrong}},
		Differences: []compare.Difference{{Resource: "m", Cells: []int{cell}}},
	})
	b := open(browser, t, folder)
	b.show("large")
	b.wantText(".controls", "cropped to")
	b.wantText(".driver .values", "pixel (1001, 777)\n5")
}

// This is the page that a killed run leaves.
func testUnfinished(browser context.Context, t *testing.T) {
	folder := t.TempDir()
	if err := Write(folder, &results.Run{Version: results.Version, NotRun: 3}, Options{}); err != nil {
		t.Fatal(err)
	}
	open(browser, t, folder).wantText("#detail", "The run did not finish", "3 cases did not run")
}
