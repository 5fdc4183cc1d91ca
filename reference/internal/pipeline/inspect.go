package pipeline

import (
	"fmt"
	"slices"

	"github.com/glcheck/glcheck/reference/internal/ir"
	"github.com/glcheck/glcheck/reference/internal/lint"
	"github.com/glcheck/glcheck/scene"
)

// This file has the findings that follow from a command's program and bindings, once it runs at all.

// inspect reports what is wrong with a command that has invocations.
func (r *run) inspect(c *command) {
	if r.detector == nil {
		return
	}
	for _, b := range c.ShortBlocks {
		r.watcher.ShortBlock(b.Block, b.Buffer, b.Bytes, b.Needed, b.Padding, b.LacksOnlyRounding)
	}
}

// hasAliases reports whether a restrict variable shares a resource with another variable, and one of them changes it.
func (c *command) hasAliases() bool {
	return slices.ContainsFunc(c.Sites, func(a *ir.Site) bool {
		return a.Restrict && slices.ContainsFunc(c.Sites, func(b *ir.Site) bool {
			return a.Variable != b.Variable && (a.Changes() || b.Changes()) && c.shareResource(a, b)
		})
	})
}

// leastGroupCount is the GL_MAX_COMPUTE_WORK_GROUP_COUNT that OpenGL promises along each axis.
const leastGroupCount = 65535

// groupLimits returns the most workgroups that a driver, which may be nil, can dispatch.
func groupLimits(driver *scene.Driver) (limits [3]int) {
	for axis := range limits {
		limits[axis] = leastGroupCount
		if driver != nil {
			limits[axis] = max(driver.Limits[scene.MaxWorkGroupCount.Along(axis)], leastGroupCount)
		}
	}
	return limits
}

// checkLimits reports whether the counts of an indirect dispatch are legal. If not, that is a hazard, since OpenGL raises no error (IC-11).
func (r *run) checkLimits(groups [3]int, buffer string) bool {
	for axis, count := range groups {
		if count <= r.groupLimits[axis] {
			continue
		}
		if r.watcher != nil {
			r.watcher.Fault("IC-11", fmt.Sprintf("the dispatch takes a count of workgroups from %s that is past the limit", r.scene.ResourceName(buffer)),
				"clamp the count where it is written, and let each workgroup do more; or spread the workgroups over two axes",
				fmt.Sprintf("it has %d along %c, and %s is %d", count, "xyz"[axis], scene.MaxWorkGroupCount.Along(axis), r.groupLimits[axis]))
		}
		return false
	}
	return true
}

// reportLateExtensions reports the directives that a driver may refuse, in every program that it is given.
func (r *run) reportLateExtensions() {
	for _, pos := range r.lateExtensions {
		r.detector.Misplaced(pos, "LANG-1", lint.LateExtension, lint.LateExtensionMend)
	}
}
