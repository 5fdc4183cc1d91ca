package gpu

import (
	"fmt"
	"slices"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.6-core/gl"

	"github.com/glcheck/glcheck/scene"
)

const newerDriverMend = "update the graphics driver, or use Mesa's llvmpipe (LIBGL_ALWAYS_SOFTWARE=1, GALLIUM_DRIVER=llvmpipe)"

// load binds the OpenGL functions and reads what the driver says of itself.
func (d *Device) load(context string) error {
	// go-gl refuses to load if any 4.6 function is missing. Those that a 4.5
	// driver lacks are never called, so any address will do for them.
	placeholder := d.window.procAddress("glFlush")
	err := gl.InitWithProcAddrFunc(func(name string) unsafe.Pointer {
		if address := d.window.procAddress(name); address != nil {
			return address
		}
		return placeholder
	})
	if err != nil || gl.GetString(gl.VERSION) == nil {
		return &scene.Refusal{Reason: "the context has no OpenGL functions", Mend: newerDriverMend}
	}
	text := func(name uint32) string { return gl.GoStr(gl.GetString(name)) }
	version := 100*integer(gl.MAJOR_VERSION) + 10*integer(gl.MINOR_VERSION)
	d.driver = scene.Driver{
		Vendor: text(gl.VENDOR), Renderer: text(gl.RENDERER), Version: text(gl.VERSION),
		Context: context, GLSL: version, Software: isSoftware(text(gl.RENDERER)),
	}
	if version < 450 {
		return &scene.Refusal{
			Reason: fmt.Sprintf("%s offers OpenGL %s, and glcheck needs 4.5 or later", d.driver.Renderer, d.driver.Version),
			Mend:   newerDriverMend,
		}
	}
	for i := range integer(gl.NUM_EXTENSIONS) {
		d.driver.Extensions = append(d.driver.Extensions, gl.GoStr(gl.GetStringi(gl.EXTENSIONS, uint32(i))))
	}
	d.addSubgroupFeatures()
	slices.Sort(d.driver.Extensions)
	d.driver.Limits, d.driver.FormatLacks, d.driver.NonconformantSamples = d.limits(), d.formatLacks(), d.nonconformantSamples()
	d.before46 = version < 460
	return nil
}

func isSoftware(renderer string) bool {
	return slices.ContainsFunc([]string{"llvmpipe", "softpipe", "swrast", "swiftshader", "software", "basic render"},
		func(name string) bool { return strings.Contains(strings.ToLower(renderer), name) })
}

func integer(name uint32) int {
	var value int64
	gl.GetInteger64v(name, &value)
	return int(value)
}

func (d *Device) addSubgroupFeatures() {
	if !d.driver.Has("GL_KHR_shader_subgroup") {
		return
	}
	features := integer(gl.SUBGROUP_SUPPORTED_FEATURES_KHR)
	for bit, name := range []string{"basic", "vote", "arithmetic", "ballot", "shuffle", "shuffle_relative", "clustered", "quad"} {
		if features>>bit&1 != 0 {
			d.driver.Extensions = append(d.driver.Extensions, "GL_KHR_shader_subgroup_"+name)
		}
	}
	stages := integer(gl.SUBGROUP_SUPPORTED_STAGES_KHR)
	for i, bit := range []int{gl.VERTEX_SHADER_BIT, gl.FRAGMENT_SHADER_BIT, gl.COMPUTE_SHADER_BIT} {
		if stages&bit != 0 {
			d.driver.SubgroupStages = append(d.driver.SubgroupStages, runnableStages[i])
		}
	}
}
