package starter

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/glcheck/glcheck/internal/cases/declared"
	"github.com/glcheck/glcheck/scene"
)

// This file guesses the values of uniforms from their names and types.

// maxElements is how many elements of an array get a value. The rest stay zero.
const maxElements = 4

var (
	nameWords = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`)
	lastName  = regexp.MustCompile(`(\w+)(\[\d+\])*$`)
)

// bareName returns the last identifier of a name such as lights[1].color.
func bareName(name string) string { return lastName.FindStringSubmatch(name)[1] }

// hasWord reports whether a name has one of a space-separated list of words, as uTargetDim has dim.
func hasWord(name, words string) bool {
	return slices.ContainsFunc(nameWords.FindAllString(bareName(name), -1), func(word string) bool {
		return slices.Contains(strings.Fields(words), strings.ToLower(word))
	})
}

// addUniformBlock sets the members one by one, which reads better than a buffer.
func (d *draft) addUniformBlock(block declared.Block) {
	prefix := ""
	if block.Instance != "" {
		prefix = block.Name + "."
	}
	for _, member := range block.Members {
		d.addMember(prefix+member.Name, member.Type)
	}
}

func (d *draft) addMember(name string, t *declared.Type) {
	switch {
	case d.mentions[bareName(name)] < 2: // only its declaration has the name
	case t.Members != nil:
		for _, member := range t.Members {
			d.addMember(name+"."+member.Name, member.Type)
		}
	case t.Element != nil && t.Element.Base == "":
		for i := range min(t.Length, maxElements) {
			d.addMember(fmt.Sprintf("%s[%d]", name, i), t.Element)
		}
	case t.Element != nil:
		d.addUniform(name, t.Element, t.Length)
	case t.Base != "":
		d.addUniform(name, t, 0)
	}
}

func (d *draft) addUniform(name string, t *declared.Type, length int) {
	values := slices.Repeat(d.value(name, t), max(min(length, 2*maxElements), 1))
	// An array of points should not be one point many times. Flipping signs by the bits of the index makes the
	// corners of a box.
	isVectorArray := length > 1 && isFloat(t.Base) && t.Columns == 1 && t.Rows > 1
	spreads := isVectorArray && pick(d, "spread "+bareName(name), hasWord(name, "corners points"), true)
	if spreads {
		for i := range values {
			if element, component := i/t.Rows, i%t.Rows; element>>component&1 != 0 {
				values[i] = 0 - values[i] // unlike -values[i], this never gives -0
			}
		}
	}
	typeName := t.Name
	if length > 0 {
		typeName = fmt.Sprintf("%s[%d]", t.Name, length)
	}
	d.uniforms = append(d.uniforms, fmt.Sprintf("%s: %s # %s", quote(name), inlineList(values), typeName))
}

func (d *draft) value(name string, t *declared.Type) []float64 {
	if t.Columns > 1 {
		return identity(t)
	}
	var options [][]float64
	for _, option := range d.valueOptions(name, t) {
		option = slices.Repeat(option, 4)[:t.Rows]
		if !slices.ContainsFunc(options, func(other []float64) bool { return slices.Equal(other, option) }) {
			options = append(options, option)
		}
	}
	return pick(d, "value "+bareName(name)+" "+t.Name, options...)
}

func identity(t *declared.Type) []float64 {
	values := make([]float64, t.Columns*t.Rows)
	for i := range min(t.Columns, t.Rows) {
		values[i*t.Rows+i] = 1
	}
	return values
}

func isFloat(base declared.Base) bool { return base == declared.Float || base == declared.Double }

// valueOptions returns plausible values for a scalar or a vector, going by its name. A short option is
// repeated to fill the vector.
func (d *draft) valueOptions(name string, t *declared.Type) [][]float64 {
	const sizeWords = "size dim dims dimension dimensions res resolution extent viewport screen"
	extent := d.extent(scene.Volume)
	size := []float64{float64(extent[0]), float64(extent[1]), float64(extent[2])}
	all := float64(cmp.Or(d.plan.count, d.invocations()))
	switch {
	case t.Base == declared.Bool:
		return [][]float64{{1}, {0}}
	case isFloat(t.Base) && t.Rows == 2 && hasWord(name, "texel rcp inv inverse"):
		return [][]float64{{1 / size[0], 1 / size[1]}, {0}}
	case t.Rows > 1 && hasWord(name, sizeWords):
		return [][]float64{size, {1}, {2}}
	case hasWord(name, "width w"):
		return [][]float64{size[:1], {1}}
	case hasWord(name, "height h"):
		return [][]float64{size[1:2], {1}}
	case isFloat(t.Base):
		return floatOptions(name, t)
	case hasWord(name, "offset index idx id base first start lod level mip layer pass frame mode"):
		return [][]float64{{0}, {1}}
	case hasWord(name, "sample samples step steps iterations light lights radius taps"):
		return [][]float64{{maxElements}, {1}, {0}}
	case hasWord(name, "count num number total length max n "+sizeWords):
		return [][]float64{{all}, {maxElements}, {1}, {0}}
	}
	return [][]float64{{1}, {0}, {maxElements}, {all}}
}

func floatOptions(name string, t *declared.Type) [][]float64 {
	switch {
	case t.Rows == 1 && hasWord(name, "near"):
		return [][]float64{{0.125}, {1}}
	case t.Rows == 1 && hasWord(name, "far"):
		return [][]float64{{64}, {2}}
	case t.Rows >= 3 && hasWord(name, "dir direction normal axis"):
		return [][]float64{{0, 0.6, 0.8, 0}, {0, -0.6, -0.8, 0}}
	case t.Rows == 4 && hasWord(name, "plane planes"): // every point is on their inner side
		return [][]float64{{0, 0, 0, 1}, {0, 0, 1, 0}}
	case hasWord(name, "min lower low offset bias jitter translation"):
		return [][]float64{{0}, {-1}, {0.25}}
	case hasWord(name, "max upper high scale"):
		return [][]float64{{1}, {4}, {0.5}}
	case t.Rows == 1:
		return [][]float64{{0.5}, {1}, {4}, {0}}
	}
	return [][]float64{{0.25, 0.5, 0.75, 1}, {1}, {4}, {0}}
}
