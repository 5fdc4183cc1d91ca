package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/glcheck/glcheck/internal/judge"
	"github.com/glcheck/glcheck/scene"
)

// Devices prints a line about each device.
func Devices(w io.Writer, devices []string) {
	fmt.Fprint(w, printable("Devices\n  "+strings.Join(devices, "\n  ")+"\n\n"))
}

// NoDriver says why no driver could be opened.
func NoDriver(w io.Writer, absent *scene.Refusal) {
	fmt.Fprint(w, printable(fmt.Sprintf("No driver, so cases run on the reference alone: %s\n  mend: %s\n", absent.Reason, absent.Mend)))
}

// features lists the optional features that the suite tests, with the extensions that offer each.
var features = []struct {
	name       string
	core       bool // in OpenGL 4.6
	extensions []string
}{
	{"interlock", false, []string{"GL_ARB_fragment_shader_interlock", "GL_NV_fragment_shader_interlock", "GL_INTEL_fragment_shader_ordering"}},
	{"post-depth coverage", false, []string{"GL_ARB_post_depth_coverage", "GL_EXT_post_depth_coverage"}},
	{"indirect count", true, []string{"GL_ARB_indirect_parameters"}},
	{"draw parameters", true, []string{"GL_ARB_shader_draw_parameters"}},
	{"ballot", false, []string{"GL_KHR_shader_subgroup_ballot", "GL_ARB_shader_ballot"}},
}

// Driver prints a driver's features and its measured profile, and with all its
// extensions and limits too.
func Driver(w io.Writer, d *scene.Driver, measured *judge.Measurements, all bool) {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	row := func(name string, value any) { fmt.Fprintf(table, "  %s\t%v\n", name, value) }
	kind := "hardware"
	if d.Software {
		kind = "software"
	}
	fmt.Fprintln(table, "Driver")
	row("renderer", d.Renderer)
	row("vendor", d.Vendor)
	row("version", d.Version)
	row("context", d.Context+", "+kind)

	fmt.Fprintln(table, "\nFeatures")
	for _, feature := range features {
		offered := slices.DeleteFunc(slices.Clone(feature.extensions), func(name string) bool { return !d.Has(name) })
		if feature.core && d.GLSL >= 460 {
			offered = []string{"core"}
		}
		row(feature.name, cmp.Or(strings.Join(offered, ", "), "no"))
	}

	fmt.Fprintln(table, "\nProfile, as measured")
	profileRows(row, measured, d.NonconformantSamples)
	if all {
		fmt.Fprintln(table, "\nLimits")
		for _, limit := range slices.Sorted(maps.Keys(d.Limits)) {
			row(string(limit), d.Limits[limit])
		}
		fmt.Fprintln(table, "\nExtensions\n  "+strings.Join(d.Extensions, "\n  "))
	}
	_ = table.Flush() // into a string
	fmt.Fprint(w, printable(text.String()))
	for _, finding := range measured.Findings {
		fmt.Fprintln(w)
		Finding(w, "fail", finding)
	}
}

func profileRows(row func(name string, value any), measured *judge.Measurements, nonconformant []int) {
	p := measured.Profile
	row("sub-pixel bits", p.SubpixelBits)
	vertical, horizontal := "left", "bottom"
	if p.Ties.Right {
		vertical = "right"
	}
	if p.Ties.Top {
		horizontal = "top"
	}
	row("a sample on an edge", fmt.Sprintf("belongs to the triangle whose %s or %s edge it is", vertical, horizontal))
	if p.SubgroupSize > 0 {
		row("subgroup size", p.SubgroupSize)
	}
	var counts []string
	for _, asked := range slices.Sorted(maps.Keys(measured.SampleCounts)) {
		count := fmt.Sprint(asked)
		if given := measured.SampleCounts[asked]; given != asked {
			count += fmt.Sprintf(" (gives %d)", given)
		}
		if slices.Contains(nonconformant, measured.SampleCounts[asked]) {
			count += " (declared non-conformant)"
		}
		counts = append(counts, count)
	}
	row("sample counts", cmp.Or(strings.Join(counts, ", "), "none"))
	for _, samples := range slices.Sorted(maps.Keys(p.Patterns)) {
		pattern := p.Patterns[samples]
		pointRows(row, fmt.Sprintf("%dx positions, in 16ths", samples), pattern.Shading)
		if !slices.Equal(pattern.Coverage, pattern.Shading) {
			pointRows(row, fmt.Sprintf("%dx coverage points", samples), pattern.Coverage)
		}
		if groups, ok := pattern.Groups[samples/2]; ok {
			row(fmt.Sprintf("%dx shading at 0.5", samples), strings.Trim(fmt.Sprintf("%#x", groups), "[]"))
		}
	}
}

func pointRows(row func(name string, value any), name string, points []scene.Point) {
	for line := range slices.Chunk(points, 8) {
		var text []string
		for _, point := range line {
			text = append(text, fmt.Sprintf("(%v, %v)", 16*point.X, 16*point.Y))
		}
		row(name, strings.Join(text, " "))
		name = ""
	}
}
