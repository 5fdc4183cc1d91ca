package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/reference/internal/preprocess"
	"github.com/glcheck/glcheck/reference/internal/token"
	"github.com/glcheck/glcheck/scene"
)

// A feature is a part of the language, which a version or any of some extensions brings.
type feature struct {
	version    int
	extensions []string
}

// extensionOnly stands for the version of a feature that no version has.
const extensionOnly = 1000

// since returns the feature that a version brings, or any of some extensions, which are named without GL_.
func since(version int, extensions ...string) feature {
	for i, name := range extensions {
		extensions[i] = "GL_" + name
	}
	return feature{version, extensions}
}

// enable refuses the extensions that the shader requires and the checker does not
// know, and adds those that others imply.
func (c *checker) enable(requests []preprocess.Request) {
	for _, request := range requests {
		if request.Required && !isKnown(request.Name) {
			request.Unsupported("the extension %s", request.Name)
		}
		if !c.extensions[request.Name] {
			continue
		}
		for _, implied := range impliedExtensions(request.Name) {
			c.extensions["GL_"+implied] = true
		}
	}
}

func (c *checker) has(f feature) bool {
	return c.Version >= f.version || slices.ContainsFunc(f.extensions, func(name string) bool { return c.extensions[name] })
}

// need fails unless the shader has a feature, and says how to get it.
func (c *checker) need(pos token.Pos, what string, f feature) {
	if c.has(f) {
		return
	}
	var ways []string
	if f.version != extensionOnly {
		ways = append(ways, fmt.Sprintf("`#version %d`", f.version))
	}
	if len(f.extensions) > 0 {
		ways = append(ways, fmt.Sprintf("`#extension %s : require`", f.extensions[0]))
	}
	if slices.Equal(f.extensions, fixedFunction.extensions) {
		ways = []string{"the compatibility profile"}
	}
	pos.Fail("%s needs %s", what, strings.Join(ways, " or "))
}

// hasOldNames reports whether the shader has the names that GLSL 1.30 retired and the
// core profile kept until 4.20: attribute, varying, gl_FragColor, texture2D and their kin.
func (c *checker) hasOldNames() bool { return c.Version < 420 || c.has(fixedFunction) }

// noteSubgroups records the use of a built-in that a feature brings, if that is about subgroups.
func (c *checker) noteSubgroups(f feature) {
	const ballotBits = 64
	size := scene.MaxSubgroupSize
	switch {
	case len(f.extensions) == 0:
		return
	case strings.HasPrefix(f.extensions[0], "GL_"+subgroupPrefix):
		c.KHRSubgroups = true
	case f.extensions[0] == ballotARB.extensions[0]:
		size = ballotBits
	case f.extensions[0] != groupVoteARB.extensions[0]:
		return
	}
	if c.Subgroups == 0 || size < c.Subgroups {
		c.Subgroups = size
	}
}

func versionName(version int) string { return fmt.Sprintf("%d.%02d", version/100, version%100) }
